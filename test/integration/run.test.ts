import { expect } from 'chai';
import { links, makeJob, startSite } from './support/index.js';

describe('inheritrix run', () => {
  it('crawls a site into a WARC and a crawl.log', async () => {
    const site = await startSite({ '/': links('/a'), '/a': 'the end' });
    const job = await makeJob({ seeds: [site.url()] });
    const { stdout } = await job.crawl();

    const urls = ['dns:site.test', ...['/robots.txt', '/', '/favicon.ico', '/a'].map((path) => site.url(path))];
    expect(job.crawlLog().map(({ url }) => url)).to.have.members(urls);
    const responses = (await job.records()).filter(({ type }) => type === 'response');
    expect(responses.map(({ url }) => url)).to.have.members(urls);
    expect(String(responses.at(-1).block)).to.match(/^HTTP\/1.1 200 OK\r\n.*\r\n\r\nthe end$/s);
    expect(stdout).to.contain('5 fetched').and.contain(job.path(job.launches()[0], 'warcs'));
  });
});
