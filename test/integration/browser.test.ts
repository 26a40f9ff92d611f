import { execFileSync } from 'node:child_process';
import { expect } from 'chai';
import { inheritrix, links, makeJob, pythonTool, startSite } from './support/index.js';

const typed = (type, body) => ({ headers: { 'Content-Type': type, 'Access-Control-Allow-Origin': '*' }, body });
const notesOf = (job, url) => job.crawlLog().find((line) => line.url === url).annotations;

const browserJob = (seeds, settings = {}) =>
  makeJob({
    seeds,
    beans: '<bean id="browser" class="org.archive.crawler.processor.BrowserProcessor"/>',
    after: { extractorSwf: 'browser' },
    settings: { 'crawlController.workerThreads': 1, ...settings },
  });

describe('BrowserProcessor', () => {
  it('archives and logs every request of a page, and follows the links that its scripts make', async () => {
    const site = await startSite({
      '/': `<div style="height: 3000px"></div><script>
        const path = (name) => '/' + name;
        fetch(location.origin.replace('site', 'api') + path('data')).then((reply) => reply.json()).then(({ next }) => {
          document.body.append(Object.assign(document.createElement('a'), { href: path(next) }));
          const post = (name, type, body) => fetch(path(name), { method: 'POST', headers: { 'Content-Type': type }, body });
          post('post', 'text/plain', 'from=' + next);
          post('form', 'application/x-www-form-urlencoded', 'b=1+2&a=%C3%B8');
          post('json', 'application/json', '{"a": [1, {"a": true}], "b": null, "c": "x y*"}');
        });
        onscroll = () => scrollY > 1500 && (onscroll = null, new Image().src = path('lazy'));
      </script>`,
      '/data': typed('application/json', '{"next": "made"}'),
      '/made': typed('text/plain', 'made'),
      '/post': typed('text/plain', 'posted'),
      '/lazy': typed('image/gif', 'GIF89a'),
    });
    const job = await browserJob([site.url()]);
    await job.crawl(['--improve', 'cdxjIndex,fewerInventedUrls']);

    expect(site.paths()).to.have.members(['/', '/data', '/post', '/form', '/json', '/lazy', '/made']);
    const asked = site.requests.map(({ host, path }) => site.url(path, host));
    const records = await job.records();
    expect(records.filter(({ type }) => type === 'request').map(({ url }) => url)).to.have.members(asked);
    expect(
      job
        .crawlLog()
        .map(({ url }) => url)
        .filter((url) => url.startsWith('http')),
    ).to.have.members(asked);
    expect(site.requests.filter(({ headers }) => !headers['user-agent'].includes('operator.test'))).to.eql([]);
    const post = records.find(({ type, url }) => type === 'request' && url === site.url('/post'));
    expect(String(post.block)).to.match(/^POST .*from=made$/s);
    expect(notesOf(job, site.url())).to.contain('browser');
    expect(notesOf(job, site.url('/lazy'))).to.contain('subresource');

    // Replay finds the reply to a POST only by a key that holds the request's body.
    const lines = (text) =>
      String(text)
        .split('\n')
        .filter((line) => line.includes('"url": "http'));
    const reference = lines(execFileSync(pythonTool('cdxj-indexer'), ['-s', '-p', ...job.warcFiles()]));
    expect(lines(job.read('latest/indexes/index.cdxj'))).to.eql(reference);
    await inheritrix(['wacz', job.folder, '--out', job.path('all.wacz')]);
    expect(job.read('all.wacz')).to.contain(reference.join('\n'));
  });

  it('loses no more than the page that hangs, and outlives the browser', async () => {
    let isKilled = false;
    const site = await startSite(({ path }) => {
      if (path === '/') return `${links('/kills')}<script>for (;;);</script>`;
      if (path === '/kills') return `${links('/last')}<script>fetch('/' + 'now')</script>`;
      if (path === '/last') return `<script>fetch('/' + 'alive')</script>`;
      if (path === '/now' && !isKilled) {
        isKilled = true;
        execFileSync('pkill', ['-KILL', '-P', String(run.child.pid)]);
      }
      return undefined;
    });
    const job = await browserJob([site.url()], { 'browser.pageTimeoutSeconds': 5 });
    const run = job.start();

    expect((await run.ended).code).to.equal(0);
    expect(notesOf(job, site.url())).to.contain('browserFailed');
    expect(site.paths()).to.include.members(['/now', '/alive']);
    expect(notesOf(job, site.url('/last'))).to.contain('browser');
  });

  it('stops the job at load if no browser is installed', async () => {
    const job = await browserJob(['http://site.test/'], { 'browser.executable': '/nowhere/chromium' });
    const { code, output } = await inheritrix(['run', job.folder, job.dns.flag]);

    expect(code).to.equal(2);
    expect(output).to.match(/crawler-beans.cxml:\d+.*there is no browser "\/nowhere\/chromium". Install Chromium/s);
    expect(job.launches()).to.eql([]);
  });
});
