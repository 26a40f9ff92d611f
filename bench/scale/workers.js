import { megabytes } from '../command-line.js';
import { getPages } from '../harness/get-pages.js';
import { withWeb } from '../harness/measure.js';
import { differingCaptures } from '../harness/read-launch.js';
import { servePages } from '../harness/serve-pages.js';
import { workloads } from '../workloads.js';

export const workers = {
  unit: 'per cent of the sites workload',
  defaultSize: 100,
  run(size, { crawl, print, pages }) {
    const sites = getPages(pages);
    return withWeb(servePages(sites), async (web) => {
      const crawlWith = async (count) => {
        const settings = { 'crawlController.workerThreads': count };
        const result = await crawl(web, { ...workloads.sites(sites, web, size / 100), settings });
        print(
          `${count}: ${result.captures.size} URLs, ${result.rate.toFixed(0)} URLs/s, peak ${megabytes(result.peakBytes)}`,
        );
        return result;
      };
      const [one, two, eight] = [await crawlWith(1), await crawlWith(2), await crawlWith(8)];
      const differences = [two, eight].flatMap((result) => differingCaptures(one, result));
      print(`each further worker adds ${megabytes((eight.peakBytes - one.peakBytes) / 7)}`);
      if (differences.length === 0) {
        print(`the same captures; two workers are ${(two.rate / one.rate).toFixed(2)} times as fast as one`);
      } else {
        print(`${differences.length} captures differ, such as ${differences[0]}`);
        process.exitCode = 1;
      }
    });
  },
};
