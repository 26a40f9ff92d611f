import { until } from './fixtures.js';
import { makeJob, type JobSpec } from './job.js';
import { links, startSite } from './site.js';

const PAGES = ['/1', '/2', '/3', '/4', '/5'];

/** A crawl that waits for `/3`, with six URIs committed. A later request for that page is answered. */
export async function startHeldCrawl(spec: JobSpec = {}) {
  let held: string | undefined = '/3';
  const site = await startSite(({ path }) => {
    if (path === held) return () => {};
    return path === '/' ? links(...PAGES) : `page ${path}`;
  });
  const urls = ['dns:site.test', ...['/robots.txt', '/favicon.ico', '/', ...PAGES].map((path) => site.url(path))];
  const job = await makeJob({ seeds: [site.url()], ...spec });
  /** Starts a run that waits for the page, once those before it are committed. */
  async function runUpTo(path: string) {
    held = path;
    const run = job.start();
    await until(() => site.paths().includes(path) && job.crawlLog().length === urls.indexOf(site.url(path)));
    await job.committed();
    held = undefined;
    return run;
  }
  return { site, urls, job, runUpTo, run: await runUpTo('/3') };
}
