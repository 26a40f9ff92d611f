import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { LENGTH_BEFORE_FAILURE, StateModule, Status } from '../../src/crawl/index.js';
import { ContentDigestHistoryLoader } from '../../src/recrawl/content-digest-history-loader.js';
import { ContentDigestHistoryStorer } from '../../src/recrawl/content-digest-history-storer.js';
import { StoredContentDigestHistory } from '../../src/recrawl/content-digest-history.js';
import { FetchHistoryProcessor } from '../../src/recrawl/fetch-history-processor.js';
import { PersistLoadProcessor } from '../../src/recrawl/persist-load-processor.js';
import { PersistLogProcessor } from '../../src/recrawl/persist-log-processor.js';
import { PersistStoreProcessor } from '../../src/recrawl/persist-store-processor.js';
import { applyEffects, fetchedUri, mainContext, temporaryFolder } from '../support/contexts.js';
import { launchWriter } from '../write/launch-writer.js';

const HERITRIX_LOG = fileURLToPath(new URL('fixtures/heritrix-3.13.0.txtser', import.meta.url));
const MODIFIED = 'Wed, 01 Jan 2020 00:00:00 GMT';

function page(body, { url = 'http://a.test/', ...options } = {}) {
  const uri = fetchedUri(url, body, options);
  uri.visit.digest = `sha1:${body}`;
  return uri;
}

async function started(Bean, settings, main) {
  const bean = new Bean();
  configure(bean, { ...(bean.bdbModule && { bdbModule: new StateModule() }), ...settings });
  await bean.startOnMain?.(main);
  return bean;
}

async function run(uri, ...processors) {
  for (const processor of processors) await processor.process(uri);
  applyEffects(uri);
  return uri.visit;
}

/** Each call of the result is a launch that visits one URI. Only the lasting state is shared between them. */
function job() {
  const { lastingState } = mainContext();
  return async (uri, { load = {}, history = {}, writer = {}, store = {}, Saver = PersistStoreProcessor } = {}) => {
    const main = mainContext({ lastingState });
    const headers = uri.visit.responseHeaders;
    uri.visit.responseHeaders = undefined;
    return run(
      uri,
      await started(PersistLoadProcessor, load, main),
      { process: () => headers && uri.visit.takeResponseHeaders(headers) },
      await started(FetchHistoryProcessor, history, main),
      launchWriter({ template: 'file', ...writer }, undefined, main).writer,
      await started(Saver, store, main),
    );
  };
}

describe('URI history', () => {
  it('makes unchanged content a revisit of the last launch', async () => {
    const launch = job();
    expect((await launch(page('A'))).revisit).to.be.undefined;
    const visit = await launch(page('A'));
    expect(visit.annotations).to.deep.equal(['duplicate:digest']);
    expect(visit.fetchHistory[1]).to.include({ status: 200, referenceLength: 1, writeTag: 'file.warc.gz' });
    expect(visit.revisit.headers).to.deep.equal([
      ['WARC-Payload-Digest', 'sha1:A'],
      ['WARC-Refers-To-Date', '2020-01-01T00:00:00Z'],
      ['WARC-Refers-To-Target-URI', 'http://a.test/'],
    ]);
    expect((await launch(page('B'))).revisit).to.be.undefined;
  });

  it('carries the digest, length and validators through any number of 304s', async () => {
    const launch = job();
    await launch(page('ABC', { headers: { ETag: '"v1"', 'Last-Modified': MODIFIED } }));
    await launch(page('', { status: 304 }));
    const visit = await launch(page('', { status: 304, headers: { ETag: '"v2"' } }));
    expect(visit.annotations).to.deep.equal(['duplicate:server-not-modified']);
    expect(visit.fetchHistory[0].referenceLength).to.equal(3);
    expect(visit.revisit.headers).to.deep.equal([
      ['WARC-Payload-Digest', 'sha1:ABC'],
      ['WARC-Etag', '"v2"'],
      ['WARC-Last-Modified', MODIFIED],
    ]);
  });

  it('brings back earlier annotations and a Location header, as Heritrix does', async () => {
    const [launch, first] = [job(), page('A', { status: 301, headers: { Location: '/new' } })];
    first.visit.annotate('note');
    await launch(first);
    const visit = await launch(page('A'));
    expect(visit.annotations).to.deep.equal(['note', 'duplicate:digest']);
    expect(visit.responseHeaders.get('location')).to.equal('/new');
  });

  it('keeps historyLength fetches', async () => {
    const launch = job();
    let visit;
    for (const body of 'ABBC') visit = await launch(page(body), { history: { historyLength: 3 } });
    expect(visit.fetchHistory.map(({ digest }) => digest)).to.deep.equal(['sha1:C', 'sha1:B', 'sha1:B']);
  });

  it('stores unwritten URIs only if told to', async () => {
    for (const onlyStoreIfWriteTagPresent of [true, false]) {
      const launch = job();
      await launch(page('A'), { writer: { enabled: false }, store: { onlyStoreIfWriteTagPresent } });
      expect((await launch(page('A'))).revisit === undefined).to.equal(onlyStoreIfWriteTagPresent);
    }
  });

  it('keeps histories apart by name and by module', async () => {
    for (const settings of [
      { historyDbName: 'other' },
      { bdbModule: configure(new StateModule(), { dir: 'history' }) },
    ]) {
      const launch = job();
      await launch(page('A'), { store: settings });
      expect((await launch(page('A'), { load: settings, store: { enabled: false } })).revisit).to.exist;
      expect((await launch(page('A'))).revisit).to.be.undefined;
    }
  });

  it('refuses a newer format', async () => {
    const main = mainContext();
    const load = await started(PersistLoadProcessor, {}, main);
    (await main.lastingState(new StateModule().folder)).store.put('@uri_history\thttp://(test,a,)/', '2[]');
    expect(() => load.process(page('A'))).to.throw('format 2');
  });
});

describe('persist logs', () => {
  const etagPage = () => page('', { url: 'http://headers.quirks.test/etag' });

  it("preloads Java Heritrix's", async () => {
    const load = await started(PersistLoadProcessor, { preloadSource: HERITRIX_LOG }, mainContext());
    const visit = await run(etagPage(), load);
    expect(visit.fetchHistory).to.have.length(2);
    expect(visit.fetchHistory[0]).to.include({
      status: 304,
      fetchBegan: 1798178054553,
      digest: 'sha1:SVAOJUJTORCIVC73OVJL2BYN67EMHIJN',
      etag: '"v1"',
      lastModified: MODIFIED,
      referenceLength: 57,
    });
  });

  it('writes one that another job can preload, and moves an older one aside', async () => {
    const folder = temporaryFolder();
    const logFile = join(folder, 'persist.gz');
    writeFileSync(logFile, 'older');
    await job()(page('A'), { Saver: PersistLogProcessor, store: { logFile } });
    expect(readdirSync(folder).sort().join()).to.match(/^persist\.gz,persist\.gz\.\d{14}$/);
    expect((await job()(page('A'), { load: { preloadSource: logFile } })).revisit.kind).to.equal('identicalDigest');
  });

  it('raises an alert for bad lines, a torn end or a missing file, and keeps the rest', async () => {
    const [main, preloadSource] = [mainContext(), join(temporaryFolder(), 'torn.gz')];
    const padding = '\n'.repeat(200_000);
    writeFileSync(preloadSource, gzipSync(`key junk\n${readFileSync(HERITRIX_LOG)}${padding}`).subarray(0, -12));
    const load = await started(PersistLoadProcessor, { preloadSource }, main);
    expect((await run(etagPage(), load)).fetchHistory).to.have.length(2);
    expect(main.logged.join('\n')).to.match(
      /SEVERE .*unexpected end of file\nSEVERE .*line 1: this is not Java-serialized/,
    );

    const other = mainContext();
    await started(PersistLoadProcessor, { preloadSource: `${preloadSource}.missing` }, other);
    expect(other.logged[0]).to.match(/^SEVERE .*ENOENT/);
  });

  it('refuses a Berkeley DB folder', () => {
    const problems = [];
    configure(new PersistLoadProcessor(), { preloadSource: temporaryFolder() }).checkBeforeLaunch((message) =>
      problems.push(message),
    );
    expect(problems[0]).to.include('Berkeley DB');
  });
});

describe('content digest history', () => {
  it('refers to the first record with the same content, whatever its URI', async () => {
    const main = mainContext();
    const contentDigestHistory = await started(StoredContentDigestHistory, {}, main);
    const { writer, records } = launchWriter({}, undefined, main);
    const [loader, storer] = [ContentDigestHistoryLoader, ContentDigestHistoryStorer].map((Bean) =>
      configure(new Bean(), { contentDigestHistory }),
    );
    for (const [body, host] of [
      ['A', 'a'],
      ['A', 'b'],
      ['', 'c'],
      ['', 'd'],
    ]) {
      await run(page(body, { url: `http://${host}.test/` }), loader, writer, storer);
    }
    const captures = (await records()).filter(({ type }) => /response|revisit/.test(type));
    expect(captures.map(({ type }) => type)).to.deep.equal(['response', 'revisit', 'response', 'response']);
    expect(captures[1].headers).to.include({
      'warc-refers-to': captures[0].headers['warc-record-id'],
      'warc-refers-to-target-uri': 'http://a.test/',
    });
    expect(await contentDigestHistory.load('sha1:A')).to.include({ count: 2 });
    const other = await started(StoredContentDigestHistory, { historyDbName: 'other' }, main);
    expect(await other.load('sha1:A')).to.be.undefined;
  });
});

describe('a fetch that failed', () => {
  it('has its true length behind FetchHistoryProcessor', async () => {
    const uri = Object.assign(page('abc'), { status: Status.ConnectLost });
    uri.visit.contentLength = 1;
    uri.visit.set(LENGTH_BEFORE_FAILURE, 3);
    expect((await run(uri, new FetchHistoryProcessor())).contentLength).to.equal(3);
  });
});
