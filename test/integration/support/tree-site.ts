import { expect } from 'chai';
import type { TestJob } from './job.js';
import { links, startSite, type Site } from './site.js';

/** On every host, `/` leads to the pages `/1` to `/count`, three to a page. */
export function startTreeSite(count: number, delayMs = 0): Promise<Site> {
  return startSite(({ path }) => {
    if (!/^\/\d*$/.test(path)) return undefined;
    const children = [1, 2, 3].map((child) => Number(path.slice(1)) * 3 + child).filter((page) => page <= count);
    return { delayMs, body: `<p>Page ${path}</p>${links(...children.map((page) => `/${page}`))}` };
  });
}

/** All that a crawl of the tree logs. */
export function treeUrls(site: Site, count: number, hosts = ['site.test']): string[] {
  const paths = ['/robots.txt', '/favicon.ico', '/', ...Array.from({ length: count }, (_, page) => `/${page + 1}`)];
  return hosts.flatMap((host) => [`dns:${host}`, ...paths.map((path) => site.url(path, host))]).sort();
}

/** Each of the URLs stands exactly once in crawl.log and in the WARCs, and the launch is closed. */
export async function expectWholeCrawl(job: TestJob, urls: string[]): Promise<void> {
  const sortedUrls = (entries: { url: string }[]) => entries.map(({ url }) => url).sort();
  expect(sortedUrls(job.crawlLog())).to.deep.equal(urls.toSorted());
  expect(sortedUrls((await job.records()).filter(({ type }) => type === 'response'))).to.deep.equal(urls.toSorted());
  expect(job.warcFiles().filter((name) => name.endsWith('.open'))).to.deep.equal([]);
  expect(job.read('latest/reports/crawl-report.txt')).to.contain(`URI successes: ${urls.length}\n`);
}
