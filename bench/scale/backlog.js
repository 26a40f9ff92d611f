// Two ways to a huge frontier. Each crawl is stopped once everything is queued, which it reports every second.
import { megabytes } from '../command-line.js';
import { withWeb } from '../harness/measure.js';
import { serveGenerated } from '../harness/serve-generated.js';
import { numbered } from '../workloads.js';

const LINKS_PER_LIST = 1000;
/** Fewer than the toes, so that no host's lists wait for another's articles. */
const LISTING_HOSTS = 20;
// Without guesses at /favicon.ico, the number of URLs is known beforehand.
const settings = { 'statisticsTracker.intervalSeconds': 1, 'extractorHttp.enabled': false };

export const seeds = {
  unit: 'seeds on distinct hosts',
  defaultSize: 1_000_000,
  run: (size, { crawl, print }) =>
    withWeb(serveGenerated(respond), async (web) => {
      const seeds = numbered(size, (host) => `http://www.site-${host}.test:${web.ports.http}/`);
      // Of every three URIs that are done meanwhile, two are a host's DNS and robots.txt, not seeds.
      const until = ({ discovered, queued }) => discovered - ((discovered - queued) * 2) / 3 >= size;
      print(figuresOf(await crawl(web, { seeds, settings, until })));
    }),
};

export const queued = {
  unit: 'discovered URLs',
  defaultSize: 10_000_000,
  run: (size, { crawl, print }) =>
    withWeb(serveGenerated(respond), async (web) => {
      const times = [];
      for (const count of [Math.ceil(size / 10), size]) {
        // The lists are seeds, so they are fetched ahead of the articles that they link to.
        const seeds = numbered(
          Math.ceil(count / LINKS_PER_LIST),
          (list) => `http://www.site-${list % LISTING_HOSTS}.test:${web.ports.http}/list-${list}`,
        );
        const result = await crawl(web, { seeds, settings, until: ({ discovered }) => discovered >= count });
        print(figuresOf(result));
        times.push(result.seconds);
      }
      print(`ten times the work took ${(times[1] / times[0]).toFixed(1)} times as long`);
    }),
};

function respond({ url }, response) {
  const list = /^\/list-(\d+)$/.exec(url)?.[1];
  const links = numbered(list ? LINKS_PER_LIST : 0, (item) => {
    const id = (Math.imul(list * LINKS_PER_LIST + item, 0x9e3779b1) >>> 0).toString(36);
    return `<a href="/news/${2000 + (item % 25)}/${list}/article-${id}.html">${item}</a>`;
  });
  response.writeHead(200, { 'Content-Type': 'text/html' }).end(`<!doctype html>${[...links].join('\n')}`);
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
