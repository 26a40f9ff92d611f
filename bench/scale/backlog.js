// Huge frontiers. A crawl reports every second how much it has queued.
import { randomInt } from 'node:crypto';
import { megabytes } from '../command-line.js';
import { withWeb } from '../harness/measure.js';
import { sendLinks, serveGenerated } from '../harness/serve-generated.js';
import { HarnessError } from '../harness/tools.js';
import { numbered } from '../workloads.js';

const LINKS_PER_LIST = 1000;
/** Fewer than the toes, so that no host's lists wait for another's articles. */
const LISTING_HOSTS = 20;
const [KNOWN_LINKS, NEW_LINKS] = [50, 10];
const ARTICLE_MS = 100;
/** The measuring starts once the store has come to rest after the lists. */
const ARTICLE_MARKS = [4000, 34_000];
// Without guesses at /favicon.ico, the number of URLs is known beforehand.
const settings = { 'statisticsTracker.intervalSeconds': 1, 'extractorHttp.enabled': false };

/** Of every three URIs that are done meanwhile, two are a host's DNS and robots.txt, not seeds. */
export function hasQueuedSeeds(count) {
  return ({ discovered, queued }) => discovered - ((discovered - queued) * 2) / 3 >= count;
}

export const seeds = {
  unit: 'seeds on distinct hosts',
  defaultSize: 1_000_000,
  run: (size, { crawl, print }) =>
    withWeb(serveGenerated(respond), async (web) => {
      const seeds = numbered(size, (host) => `http://www.site-${host}.test:${web.ports.http}/`);
      print(figuresOf(await crawl(web, { seeds, settings, until: hasQueuedSeeds(size) })));
    }),
};

export const queued = {
  unit: 'discovered URLs',
  defaultSize: 10_000_000,
  run: (size, { crawl, print }) =>
    withWeb(serveGenerated(respond), async (web) => {
      const times = [];
      for (const count of [Math.ceil(size / 10), size]) {
        const seeds = listsOf(count, web);
        const result = await crawl(web, { seeds, settings, until: ({ discovered }) => discovered >= count });
        print(figuresOf(result));
        times.push(result.seconds);
      }
      print(`ten times the work took ${(times[1] / times[0]).toFixed(1)} times as long`);
    }),
};

/** Once the lists are done, articles come at a polite crawl's pace. Most of their links are to URLs that are known. */
export const writes = {
  unit: 'queued URLs',
  defaultSize: 10_000_000,
  run(size, { crawl, print }) {
    const lists = Math.ceil(size / LINKS_PER_LIST);
    let articles = 0;
    const respondSlowly = (request, response) => {
      if (!request.url.startsWith('/news/')) return respond(request, response);
      const host = Number(/\d+/.exec(request.headers.host)[0]);
      const listOfHost = () => host + LISTING_HOSTS * randomInt(Math.ceil((lists - host) / LISTING_HOSTS));
      const known = numbered(KNOWN_LINKS, () => articlePath(listOfHost(), randomInt(LINKS_PER_LIST)));
      const added = numbered(NEW_LINKS, (item) =>
        articlePath(listOfHost(), LINKS_PER_LIST + articles * NEW_LINKS + item),
      );
      setTimeout(sendLinks, ARTICLE_MS, response, [...known, ...added]);
      articles++;
    };
    return withWeb(serveGenerated(respondSlowly), async (web) => {
      const marks = [];
      const until = ({ writtenBytes }) => {
        if (articles >= ARTICLE_MARKS[marks.length]) marks.push({ articles, writtenBytes });
        return marks.length === ARTICLE_MARKS.length;
      };
      const { stateBytes, peakBytes } = await crawl(web, { seeds: listsOf(size, web), settings, until });
      const [first, last] = marks;
      if (!last) throw new HarnessError('The crawl ended too soon. Give a larger size.');
      const perPage = (last.writtenBytes - first.writtenBytes) / (last.articles - first.articles);
      print(
        `${(perPage / 1000).toFixed(0)} KB written for each page, state ${megabytes(stateBytes)}, peak ${megabytes(peakBytes)}`,
      );
    });
  },
};

/** As seeds, they are fetched ahead of the articles that they link to. */
const listsOf = (articles, { ports }) =>
  numbered(
    Math.ceil(articles / LINKS_PER_LIST),
    (list) => `http://www.site-${list % LISTING_HOSTS}.test:${ports.http}/list-${list}`,
  );

function respond({ url }, response) {
  const list = /^\/list-(\d+)$/.exec(url)?.[1];
  sendLinks(
    response,
    numbered(list ? LINKS_PER_LIST : 0, (item) => articlePath(list, item)),
  );
}

function articlePath(list, item) {
  const id = (Math.imul(list * LINKS_PER_LIST + item, 0x9e3779b1) >>> 0).toString(36);
  return `/news/${2000 + (item % 25)}/${list}/article-${id}.html`;
}

function figuresOf({ discovered, queued, seconds, firstFetchSeconds, peakBytes, stateBytes }) {
  return [
    `${discovered} URLs known after ${seconds.toFixed(1)} s`,
    `${queued} still queued`,
    `first fetch at ${firstFetchSeconds.toFixed(2)} s`,
    `peak ${megabytes(peakBytes)}`,
    `state ${megabytes(stateBytes)}${queued > 0 ? ` (${(stateBytes / queued).toFixed(0)} bytes per queued URL)` : ''}`,
  ].join(', ');
}
