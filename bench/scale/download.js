import { randomBytes } from 'node:crypto';
import { pipeline } from 'node:stream';
import { megabytes } from '../command-line.js';
import { withWeb } from '../harness/measure.js';
import { serveGenerated } from '../harness/serve-generated.js';
import { HarnessError } from '../harness/tools.js';
import { numbered } from '../workloads.js';

/** The body does not compress, so the crawl needs up to three times its size on disk. */
export const download = {
  unit: 'MB in one body',
  defaultSize: 5000,
  run(size, { crawl, print }) {
    const block = randomBytes(1e6);
    const respond = ({ url }, response) => {
      const blocks = Number(/^\/(\d+)\.bin$/.exec(url)?.[1] ?? 0);
      response.writeHead(200, { 'Content-Type': 'application/octet-stream', 'Content-Length': blocks * block.length });
      pipeline(
        numbered(blocks, () => block),
        response,
        () => {},
      );
    };
    return withWeb(serveGenerated(respond), async (web) => {
      const fetchBlocks = (blocks) => crawl(web, { seeds: [`http://files.test:${web.ports.http}/${blocks}.bin`] });
      const empty = await fetchBlocks(0);
      const full = await fetchBlocks(size);
      if (full.warcBytes < size * block.length)
        throw new HarnessError(`Only ${megabytes(full.warcBytes)} were stored.`);
      print(
        `${megabytes(full.warcBytes)} of WARCs in ${full.seconds.toFixed(1)} s, peak ${megabytes(full.peakBytes)}, ` +
          `${megabytes(full.peakBytes - empty.peakBytes)} more than for an empty body`,
      );
    });
  },
};
