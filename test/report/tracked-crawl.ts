import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { configure } from '../../src/container/index.js';
import * as crawl from '../../src/crawl/index.js';
import { CrawlerLoggerModule, CrawlLimitEnforcer, StatisticsTracker } from '../../src/report/index.js';
import { crawlUri, fetchedUri, mainContext, temporaryFolder } from '../support/contexts.js';

class CountingFrontier extends crawl.Frontier {
  counts = { discovered: 0, queued: 0, future: 0, succeeded: 0, failed: 0, disregarded: 0 };
  load = () => ({ congestionRatio: 0, deepest: -1, averageDepth: 0 });
  summaryReport = () => 'the summary\n';
  async *nonemptyQueuesReport() {
    yield* ['queue a', 'queue b'];
  }
}

/** The three beans of this folder, started, with the engine's part played by hand. */
export function trackedCrawl({ tracker = {}, logger = {}, limits = {}, folder = temporaryFolder(), ...context } = {}) {
  const main = mainContext(context);
  const frontier = new CountingFrontier();
  const serverCache = new crawl.ServerCache();
  const loggerModule = configure(new CrawlerLoggerModule(), { path: join(folder, 'logs'), ...logger });
  const controller = configure(new crawl.CrawlController(), {
    metadata: configure(new crawl.CrawlMetadata(), { jobName: 'basic' }),
    candidateChain: new crawl.CandidateChain(),
    fetchChain: new crawl.FetchChain(),
    dispositionChain: new crawl.DispositionChain(),
    frontier,
    loggerModule,
  });
  const statistics = configure(new StatisticsTracker(), {
    reportsDir: join(folder, 'reports'),
    crawlController: controller,
    serverCache,
    ...tracker,
  });
  configure(controller, { statisticsTracker: statistics });
  const enforcer = configure(new CrawlLimitEnforcer(), { crawlController: controller, ...limits });
  for (const bean of [enforcer, statistics, loggerModule, serverCache]) bean.startOnMain(main);

  const read = (name) => readFileSync(join(folder, name), 'utf8');
  return {
    ...{ main, folder, frontier, controller, loggerModule, statistics, read },
    lines: (name) => read(name).split('\n').slice(0, -1),
    enter(state, status) {
      main.control.state = state;
      main.events.emit('stateChanged', state, status);
    },
    addSeed: (url) => main.events.emit('seedAdded', Object.assign(crawlUri(url), { isSeed: true })),
    finish(uri, disposition = 'succeeded') {
      for (const tally of serverCache.talliesOf(uri)) {
        if (disposition !== 'retried') tally.scheduled++;
        tally.count(uri, disposition);
      }
      if (disposition !== 'retried') frontier.counts[disposition]++;
      main.events.emit('uriDone', uri, disposition);
    },
    report: async (name) =>
      readFileSync(await statistics.writeReport(name), 'utf8')
        .split('\n')
        .slice(0, -1),
  };
}

/** A reply of 100 bytes in all. */
export function reply(url, { visit = {}, ...fields } = {}) {
  const uri = Object.assign(fetchedUri(url, 'hello!'), fields);
  Object.assign(uri.visit, { contentSize: 100 }, visit);
  return uri;
}

/** Stops `Date.now` at the start of 2020 for each test of the suite. Move it through `now`. */
export function stoppedClock() {
  const realNow = Date.now;
  const clock = { now: 0 };
  beforeEach(() => {
    clock.now = Date.UTC(2020, 0, 1);
    Date.now = () => clock.now;
  });
  afterEach(() => void (Date.now = realNow));
  return clock;
}
