// A polite crawl beside a huge seen set. Crawling that set would take days, so it is written into the store directly.
import { randomInt } from 'node:crypto';
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { ClassicLevel } from 'classic-level';
import { megabytes } from '../command-line.js';
import { makeJob } from '../harness/make-job.js';
import { withWeb } from '../harness/measure.js';
import { bytesIn } from '../harness/read-launch.js';
import { runEngine } from '../harness/run-engine.js';
import { sendLinks, serveGenerated } from '../harness/serve-generated.js';
import { cacheFolder } from '../harness/tools.js';
import { numbered } from '../workloads.js';

const CRAWLED_HOSTS = 6000;
const SEEN_PER_HOST = 200;
const [KNOWN_LINKS, NEW_LINKS] = [50, 10];
/** The measuring starts once every host has been visited a few times. */
const PAGE_MARKS = [20_000, 60_000];
const SEEN_PREFIX = 's\t';
const KEYS_PER_BATCH = 20_000;
/** A full buffer then makes a table of about the size that a crawl's have. */
const LEVEL_OPTIONS = { blockSize: 8 << 10, writeBufferSize: 34 << 20, maxFileSize: 16 << 20 };
const SETTINGS = {
  'extractorHttp.enabled': false,
  'disposition.minDelayMs': 3000,
  'disposition.maxDelayMs': 3000,
  'crawlController.maxToeThreads': 100,
};

export const state = {
  unit: 'seen URLs',
  defaultSize: 200_000_000,
  startsItsOwnRuns: true,
  async run(size, { engine, limit, set, print }) {
    const rates = [];
    for (const hosts of [CRAWLED_HOSTS, Math.max(CRAWLED_HOSTS, Math.round(size / SEEN_PER_HOST))]) {
      const { rate, stateBytes, peakBytes } = await crawlAmong(hosts, engine, { ...set, ...SETTINGS }, limit);
      print(
        `${hosts * SEEN_PER_HOST} seen URLs, state ${megabytes(stateBytes)}: ${rate.toFixed(0)} pages/s, peak ${megabytes(peakBytes)}`,
      );
      rates.push(rate);
    }
    print(`the large state leaves ${(rates[1] / rates[0]).toFixed(2)} of the speed`);
  },
};

function crawlAmong(hosts, engine, settings, limitSeconds) {
  let pages = 0;
  const respond = ({ headers }, response) => {
    const host = Number(/\d+/.exec(headers.host)[0]);
    const first = SEEN_PER_HOST + NEW_LINKS * pages++;
    const known = numbered(KNOWN_LINKS, () => pathOf(host, randomInt(SEEN_PER_HOST)));
    sendLinks(response, [...known, ...numbered(NEW_LINKS, (link) => pathOf(host, first + link))]);
  };
  return withWeb(serveGenerated(respond), async (web) => {
    const job = join(cacheFolder('jobs', engine.name), 'state');
    // The hosts' names sort as their numbers do, which spares LevelDB all merging.
    const siteOf = (host) => `http://site-${String(host).padStart(9, '0')}.test:${web.ports.http}`;
    const seeds = numbered(CRAWLED_HOSTS, (seed) => `${siteOf(Math.floor((seed * hosts) / CRAWLED_HOSTS))}/`);
    makeJob(job, web, { seeds, settings });
    try {
      await runEngine(engine, job, web, { until: () => pages > 0, limitSeconds });
      await addSeen(join(job, 'state/inheritrix/launch'), hosts, siteOf);
      const stateBytes = bytesIn(job, 'state');
      const marks = [];
      const until = () => {
        if (pages >= PAGE_MARKS[marks.length]) marks.push({ pages, at: performance.now() });
        return marks.length === PAGE_MARKS.length;
      };
      const { peakBytes } = await runEngine(engine, job, web, { until, limitSeconds });
      const [first, last] = marks;
      return { rate: (1000 * (last.pages - first.pages)) / (last.at - first.at), stateBytes, peakBytes };
    } finally {
      for (const bulky of ['state', 'latest/warcs']) rmSync(join(job, bulky), { recursive: true, force: true });
    }
  });
}

async function addSeen(folder, hosts, siteOf) {
  const level = new ClassicLevel(folder, LEVEL_OPTIONS);
  await level.open();
  let writing;
  for (let host = 0; host < hosts;) {
    const batch = level.batch();
    for (; host < hosts && batch.length < KEYS_PER_BATCH; host++) {
      const start = SEEN_PREFIX + siteOf(host);
      for (let item = 0; item < SEEN_PER_HOST; item++) batch.put(start + pathOf(host, item), '\0');
    }
    await writing;
    writing = batch.write();
  }
  await writing;
  await level.close();
}

function pathOf(host, item) {
  const [a, b, c, d] = [1, 2, 3, 4].map((part) => scrambled(scrambled(4 * host + part) + item).toString(36));
  return `/news/${2000 + (item % 25)}/article-${a}${b}-${c}-${d}.html`;
}

function scrambled(number) {
  const mixed = Math.imul(number ^ (number >>> 16), 0x85ebca6b);
  return Math.imul(mixed ^ (mixed >>> 13), 0xc2b2ae35) >>> 0;
}
