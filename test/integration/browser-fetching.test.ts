import { expect } from 'chai';
import { BROWSERS, jobWithBrowser, notesOf, typed } from './support/browser-job.js';
import { startDns, startSite } from './support/index.js';

const withFetcher = (name) => ({ edit: (config) => config.replace('fetcher.FetchHTTP"', `fetcher.${name}"`) });
const requestFor = (site, path) => site.requests.find((request) => request.path === path);

for (const executable of BROWSERS)
  describe(`the requests of a page in ${executable}`, function () {
    this.timeout(120_000);

    for (const fetcher of ['FetchHTTP', 'FetchHTTP2'])
      it(`go through ${fetcher} with their headers, their bodies and the crawl's cookies`, async () => {
        const setting = (...cookies) => ({ 'Set-Cookie': cookies.map((cookie) => `${cookie}; Domain=site.test`) });
        const site = await startSite({
          '/': typed('text/plain', '', { ...setting('login=1', 'seen=old'), Refresh: '0; url=/page' }),
          '/page': typed(
            'text/html',
            `<script>
              document.cookie = 'script=\\xd8';
              fetch('/' + 'put', { method: 'PUT', headers: { 'X-Token': 'a' }, body: new Uint8Array([255, 0]) })
                .then(() => fetch('/' + 'head', { method: 'HEAD' })).then(({ status }) => fetch('/' + status));
              const other = location.origin.replace('site', 'other') + '/';
              fetch(other + 'foreign');
              document.documentElement.append(Object.assign(document.createElement('iframe'), { src: other + 'frame' }));
            </script>`,
            setting('seen=2'),
          ),
          '/head': 'a body that is not sent',
          '/frame': `<script>fetch(location.origin.replace('other', 'site') + '/' + 'forged', { method: 'POST' })</script>`,
        });
        const job = await jobWithBrowser(executable, [site.url()], {}, undefined, withFetcher(fetcher));
        await job.crawl();

        const { method, headers } = requestFor(site, '/put');
        expect([method, headers['x-token'], headers['content-length']]).to.eql(['PUT', 'a', '2']);
        expect(headers.cookie.split('; ')).to.have.members(['login=1', 'seen=2', 'script=\xc3\x98']);
        expect(requestFor(site, '/foreign').headers)
          .to.include({ origin: site.url('') })
          .and.not.have.property('cookie');
        expect(requestFor(site, '/forged').headers.cookie ?? '').not.to.contain('login');
        expect(site.paths()).to.include('/200');
        const { block } = (await job.records()).find(({ type, url }) => type === 'request' && url === site.url('/put'));
        expect(block.toString('latin1')).to.match(/^PUT .*login=1.*\r\n\r\n\xff\0$/s);
      });

    it('have no cookies if the fetcher ignores them, and each site gets its own reply from a shared host', async () => {
      const site = await startSite(({ path, headers }) => {
        if (path === '/module') return typed('text/javascript', '', { 'Access-Control-Allow-Origin': headers.origin });
        if (path !== '/') return undefined;
        const script = `import('//cdn.test:' + location.port + '/' + 'module').then(() => fetch('/' + 'ran'))`;
        return typed('text/html', `<script>${script}</script>`, { 'Set-Cookie': 'a=1' });
      });
      const seeds = ['a.test', 'b.test'].map((host) => site.url('/', host));
      const settings = { 'fetchHttp.ignoreCookies': true, 'browser.concurrency': 1 };
      await (await jobWithBrowser(executable, seeds, settings)).crawl();

      for (const host of ['a.test', 'b.test']) expect(site.paths(host)).to.eql(['/', '/ran']);
      expect(site.requests.filter(({ headers }) => 'cookie' in headers)).to.eql([]);
    });

    it('stay on HTTP, where the browser would rather try HTTPS', async () => {
      // As a proxy, the site serves port 80 of each name. Browsers know every name under .dev to have HTTPS.
      const site = await startSite(({ path }) =>
        path.endsWith('/') ? `<script>fetch('/' + 'ran')</script>` : typed('text/plain', ''),
      );
      const seeds = ['http://www.example.org/', 'http://example.dev/'];
      const settings = { 'fetchHttp.httpProxyHost': '127.0.0.1', 'fetchHttp.httpProxyPort': site.port };
      const job = await jobWithBrowser(executable, seeds, settings, undefined, {
        dns: await startDns(() => '127.0.0.1'),
      });
      await job.crawl();

      expect(job.crawlLog().filter(({ url }) => url.startsWith('https:'))).to.eql([]);
      expect(site.paths()).to.include.members(seeds.map((seed) => `${seed}ran`));
    });

    it('are not held up by a page that prints itself', async () => {
      const site = await startSite({
        '/': `<script>onload = () => (print(), fetch('/' + 'printed'))</script>`,
      });
      const job = await jobWithBrowser(executable, [site.url()], { 'browser.pageTimeoutSeconds': 30 });
      await job.crawl();

      expect(site.paths()).to.eql(['/', '/printed']);
      expect(notesOf(job, site.url())).to.contain('browser');
    });
  });

describe('the requests of a page behind an HTTP login', () => {
  it("use the job's credential, unless they have their own or are a stranger's", async function () {
    this.timeout(120_000);
    const pages = {
      '/': `<a href="/second"></a><script>fetch('/' + 'early')</script>`,
      '/second': `<script>fetch('/' + 'late'); fetch('/' + 'own', { headers: { Authorization: 'Bearer a' } })</script>`,
      '/stranger': `<script>fetch(location.origin.replace('other', 'site') + '/' + 'forged')</script>`,
    };
    const site = await startSite(({ path, headers }) =>
      ['/robots.txt', '/stranger'].includes(path) || headers.authorization === `Basic ${btoa('user:secret')}`
        ? (pages[path] ?? typed('text/plain', 'inside'))
        : { status: 401, headers: { 'WWW-Authenticate': 'Basic realm="inside"' } },
    );
    const login = `<bean id="login" class="org.archive.modules.credential.HttpAuthenticationCredential">
        <property name="domain" value="site.test:${site.port}"/><property name="realm" value="inside"/>
        <property name="login" value="user"/><property name="password" value="secret"/>
      </bean>
      <bean class="org.archive.modules.credential.CredentialStore">
        <property name="credentials"><map><entry key="login" value-ref="login"/></map></property>
      </bean>`;
    const edit = (config) => config.replace('</beans>', `${login}</beans>`);
    const job = await jobWithBrowser('chromium', [site.url(), site.url('/stranger', 'other.test')], {}, undefined, {
      edit,
    });
    await job.crawl();

    const statusOf = (path) => job.crawlLog().find(({ url }) => url === site.url(path))?.status;
    expect(['/early', '/late', '/own', '/forged'].map(statusOf)).to.eql([200, 200, 401, 401]);
    const asked = site.paths('site.test').filter((path) => /early|late|own|forged/.test(path));
    expect(asked.sort()).to.eql(['/early', '/early', '/forged', '/late', '/own']);
    const { block } = (await job.records()).find(({ type, url }) => type === 'request' && url === site.url('/own'));
    expect(String(block).match(/^authorization: .*/gim)).to.eql(['authorization: Bearer a']);
  });
});

describe('a reply to the browser that outlasts pageTimeoutSeconds', function () {
  this.timeout(120_000);

  for (const fetcher of ['FetchHTTP', 'FetchHTTP2'])
    it(`is cut by ${fetcher} and archived if it states no length, and else is read to its end`, async () => {
      let whenCut;
      const isCut = new Promise((resolve) => (whenCut = resolve));
      const site = await startSite({
        '/': `<script>fetch('/' + 'film'); setTimeout(() => new EventSource('/' + 'events'), 100)</script>`,
        '/events': (response) => {
          const timer = setInterval(() => response.write('data: tick\n\n'), 100);
          response.writeHead(200, { 'Content-Type': 'text/event-stream' });
          response.on('close', () => whenCut(clearInterval(timer)));
        },
        '/film': (response) => {
          response.writeHead(200, { 'Content-Type': 'video/mp4', 'Content-Length': 8 }).write('film');
          void isCut.then(() => setTimeout(() => response.end('ends'), 500));
        },
      });
      const settings = { 'browser.pageTimeoutSeconds': 8 };
      const job = await jobWithBrowser('chromium', [site.url()], settings, undefined, withFetcher(fetcher));
      await job.crawl();

      const records = await job.records();
      const replyTo = (path) => records.find(({ type, url }) => type === 'response' && url === site.url(path));
      expect(notesOf(job, site.url('/events'))).to.contain('timeTrunc');
      expect(String(replyTo('/events').block)).to.contain('data: tick');
      expect(notesOf(job, site.url('/film'))).not.to.contain('timeTrunc');
      expect(String(replyTo('/film').block)).to.match(/filmends$/);
    });
});
