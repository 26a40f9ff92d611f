import { megabytes } from '../command-line.js';
import { withWeb } from '../harness/measure.js';
import { serveGenerated } from '../harness/serve-generated.js';
import { numbered } from '../workloads.js';

/** Under the 20 seconds after which the crawler gives up a silent connection. */
const DRIP_MS = 5000;
const MOST_DRIPS = 12;

/** Every host drips its page until all are being fetched at once, or for a minute. */
export const toes = {
  unit: 'toes, each on a slow host',
  defaultSize: 5000,
  run(size, { crawl, print }) {
    const open = new Set();
    let mostOpen = 0;
    const respond = ({ url }, response) => {
      if (url !== '/') return response.writeHead(404).end();
      let drips = 0;
      const drip = setInterval(() => (++drips < MOST_DRIPS ? response.write('.') : response.end()), DRIP_MS);
      response.on('close', () => {
        clearInterval(drip);
        open.delete(response);
      });
      response.writeHead(200, { 'Content-Type': 'text/plain' }).write('.');
      mostOpen = Math.max(mostOpen, open.add(response).size);
      if (mostOpen === size) open.forEach((waiting) => waiting.end());
    };
    return withWeb(serveGenerated(respond), async (web) => {
      const { captures, seconds, peakBytes } = await crawl(web, {
        seeds: numbered(size, (host) => `http://slow-${host}.test:${web.ports.http}/`),
        settings: { 'crawlController.maxToeThreads': size },
      });
      const pages = [...captures].filter((capture) => capture.startsWith('200 ')).length;
      print(`${mostOpen} requests at once, ${pages} pages in ${seconds.toFixed(1)} s, peak ${megabytes(peakBytes)}`);
    });
  },
};
