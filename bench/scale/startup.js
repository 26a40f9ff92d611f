import { withWeb } from '../harness/measure.js';
import { serveGenerated } from '../harness/serve-generated.js';

export const startup = {
  unit: 'runs of a job with one seed',
  defaultSize: 9,
  run: (size, { crawl, print }) =>
    withWeb(
      serveGenerated((_request, response) => response.end('Hello')),
      async (web) => {
        const times = [];
        while (times.length < size) {
          times.push((await crawl(web, { seeds: [`http://small.test:${web.ports.http}/`] })).firstFetchSeconds);
        }
        times.sort((a, b) => a - b);
        const [least, median, most] = [0, size >> 1, size - 1].map((rank) => times[rank].toFixed(2));
        print(`first fetch at ${median} s (median; ${least} to ${most})`);
      },
    ),
};
