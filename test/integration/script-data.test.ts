// What scripts leave on a URI, through queues, deferrals and threads.
import { expect } from 'chai';
import { links, makeJob, startSite } from './support/index.js';

const scripted = (id, body) => `<bean id="${id}" class="org.archive.modules.ScriptedProcessor">
  <property name="engineName" value="groovy"/>
  <property name="scriptSource"><value><![CDATA[def process(curi) { ${body} }]]></value></property></bean>`;

/** Each script follows the bean that its key names. */
async function crawlWith(scripts, settings = {}) {
  const site = await startSite({ '/': links('/a'), '/a': links('/b'), '/b': 'end' });
  const job = await makeJob({
    seeds: [site.url()],
    settings: { 'extractorHttp.enabled': false, ...settings },
    beans: Object.entries(scripts)
      .map(([earlier, body]) => scripted(`after-${earlier}`, body))
      .join(''),
    after: Object.fromEntries(Object.keys(scripts).map((earlier) => [earlier, `after-${earlier}`])),
  });
  const { stderr } = await job.crawl();
  const lineOf = (path) => job.crawlLog().find(({ url }) => url === site.url(path));
  return { site, job, stderr, lineOf };
}

describe("a script's data", () => {
  it('is queued with a link, whatever its type, and so is extra info', async () => {
    const { job, lineOf } = await crawlWith(
      {
        candidateScoper: `curi.data.all = [[1, 1] as Set, [k: 2.0], curi.via, null]; curi.addExtraInfo('from', 'link')`,
        fetchHttp: `def all = curi.data.all
          if (all) { all[0].add(1); curi.annotations << "\${all[0].size()}|\${all[1].k}|\${all[2].path}|\${all[3]}" }`,
      },
      { 'loggerModule.logExtraInfo': true },
    );
    expect(String(lineOf('/b').annotations)).to.equal('1|2.0|/a|null');
    expect(job.read('latest/logs/crawl.log')).to.match(/\/b L.*"from":"link"/);
  });

  it('lasts through deferrals, and is passed on if it is heritable', async () => {
    const { lineOf } = await crawlWith({
      preselector: `if (curi.isSeed()) { curi.getDataList('tries') << 'x'; curi.makeHeritable('tries') }`,
      fetchHttp: `curi.annotations << 'tries' + curi.data.tries.size()`,
    });
    for (const path of ['/', '/b']) expect(lineOf(path).annotations).to.contain('tries3');
  });

  it('gives request headers, WARC headers and the source tag, each as text', async () => {
    const { site, job, lineOf } = await crawlWith({
      preconditions: `if (!curi.URI.endsWith('/a')) return
        curi.data.customHttpRequestHeaders = ['X-Token': 'a\\r\\nX-Other: b']
        curi.makeHeritable('customHttpRequestHeaders')
        curi.data['warc-response-headers'] = ['X-Collection: 7\\r\\n8', 'Content-Length: 1', 'nameless',
          'a(b): c', 'WARC-Truncated: time', 'WARC-Concurrent-To: y', 'WARC-Warcinfo-ID: <urn:x:1>']
        curi.data.source = 'tagged'`,
    });
    const tokens = site.requests.map(({ path, headers }) => [path, headers['x-token']]).filter(([, token]) => token);
    expect(tokens).to.eql(['/a', '/b'].map((path) => [path, 'a  X-Other: b']));
    const response = (await job.records()).find(({ type, url }) => type === 'response' && url === site.url('/a'));
    expect(response.headers['x-collection']).to.match(/^7 +8$/);
    expect(response.headers).to.not.have.any.keys('a(b)', 'warc-truncated', 'warc-concurrent-to');
    expect(response.headers['warc-warcinfo-id']).to.equal('<urn:x:1>');
    expect(lineOf('/a').annotations).to.contain('unusableWarcHeader');
    expect(
      job
        .read('latest/logs/crawl.log')
        .match(/.* tagged .*/g)
        .join(),
    ).to.match(/^.*\/a L [^,]*$/);
  });

  it("is kept apart from the crawler's own notes, even under the same key", async () => {
    const { site, lineOf } = await crawlWith({
      candidateScoper: `curi.setUserAgent('other'); curi.data['inheritrix.userAgent'] = 'mine'; curi.data.alwaysInScope = 1`,
      preconditions: `curi.annotations << curi.data.keySet().join('+'); curi.data.clear()`,
    });
    expect(String(lineOf('/a').annotations)).to.equal('inheritrix.userAgent+alwaysInScope');
    expect(site.requests.at(-1).headers['user-agent']).to.equal('other');
  });

  it('is not queued if its text is huge', async () => {
    const { stderr, lineOf } = await crawlWith({
      candidateScoper: `def text = 'x'; for (i in 0..17) text += text; curi.data.text = text`,
      fetchHttp: `curi.annotations << 'kept-' + curi.containsDataKey('text')`,
    });
    expect(stderr).to.contain('the data "text" is too large');
    expect(String(lineOf('/a').annotations)).to.equal('kept-false');
  });

  it('is no longer passed on once it is made non-heritable', async () => {
    const { lineOf } = await crawlWith({
      preconditions: `if (curi.isSeed()) { curi.data.mark = 'x'; curi.makeHeritable('mark') }
        if (curi.URI.endsWith('/a')) curi.makeNonHeritable('mark')`,
      fetchHttp: `curi.annotations << 'mark-' + curi.data.mark`,
    });
    expect(['/a', '/b'].map((path) => String(lineOf(path).annotations))).to.eql(['mark-x', 'mark-null']);
  });

  it('gives a link its own user agent, as text', async () => {
    const { site, lineOf } = await crawlWith({
      candidateScoper: `if (curi.URI.endsWith('/a')) curi.setUserAgent('other\\r\\nX-Other: b')`,
      fetchHttp: `curi.annotations << 'own-' + (curi.getUserAgent() == null)`,
    });
    const agentOf = (wanted) => site.requests.find(({ path }) => path === wanted).headers['user-agent'];
    expect([agentOf('/a'), agentOf('/b')]).to.eql(['other  X-Other: b', agentOf('/')]);
    expect(['/a', '/b'].map((path) => String(lineOf(path).annotations))).to.eql(['own-false', 'own-true']);
  });

  it('chooses a proxy, and fails the URI if its port is no number', async () => {
    const proxy = await startSite(() => links('/b'));
    const { site, lineOf } = await crawlWith({
      preconditions: `if (curi.URI ==~ '.*/[ab]') {
        curi.data.httpProxyHost = '127.0.0.1'
        curi.data.httpProxyPort = curi.URI.endsWith('a') ? ${new URL(proxy.url()).port} : 'none' }`,
    });
    expect(proxy.requests.map(({ path }) => path)).to.eql([site.url('/a')]);
    expect([site.paths(), lineOf('/b').status]).to.eql([['/'], -5]);
  });

  it('marks a fetch whose proxy has no port', async () => {
    const { lineOf } = await crawlWith({ preconditions: `curi.data.httpProxyHost = '127.0.0.1'` });
    expect(lineOf('/b').annotations).to.contain('proxyWithoutPort');
  });

  it('retires a queue', async () => {
    const { site } = await crawlWith({ fetchHttp: `if (curi.URI.endsWith('/a')) curi.data['force-retire'] = true` });
    expect(site.paths()).to.eql(['/', '/a']);
  });

  it('is warned of once where it has no effect', async () => {
    const { stderr } = await crawlWith(
      {
        candidateScoper: `curi.data.pattern = ~'a'`,
        fetchHttp: `curi.data['server-ip'] = '192.0.2.1'; curi.data['mirror-path'] = 'x'; curi.data.passing = ~'a'
          curi.data.httpProxyHost = new StringBuilder('a')`,
      },
      { 'crawlController.workerThreads': 1 },
    );
    expect(stderr.match(/(?<=the data ")[^"]+/g)).to.have.members([
      'pattern',
      'server-ip',
      'mirror-path',
      'httpProxyHost',
    ]);
  });
});

describe('the candidate chain', () => {
  it('gives a link its time to be rescheduled, for one more visit', async () => {
    const { site } = await crawlWith({
      candidateScoper: `if (curi.URI.endsWith('/a')) curi.setRescheduleTime(1)`,
    });
    expect(site.paths().filter((path) => path === '/a')).to.have.length(2);
  });

  for (const name of ['fetchHttp', 'fetchDns', 'preconditions']) {
    it(`refuses ${name} before the launch`, async () => {
      const job = await makeJob({ seeds: ['http://a.test/'], after: { candidateScoper: name } });
      const { code, stderr } = await job.run();
      expect(stderr).to.contain(`${name} cannot run in the candidate chain`);
      expect(code).to.equal(2);
    });
  }

  it('refuses a fetcher that only a sheet turns on', async () => {
    const job = await makeJob({
      seeds: ['http://a.test/'],
      beans: `<bean id="early" class="org.archive.modules.fetcher.FetchHTTP"><property name="enabled" value="false"/></bean>
        <bean id="on" class="org.archive.spring.Sheet">
          <property name="map"><map><entry key="early.enabled" value="true"/></map></property></bean>`,
      after: { candidateScoper: 'early' },
    });
    expect((await job.run()).stderr).to.contain('early cannot run in the candidate chain');
  });
});
