import { createHash } from 'node:crypto';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { CrawlMetadata, CrawlUri, DecideRule, GIVEN_REQUEST } from '../../src/crawl/index.js';
import { base32 } from '../../src/java/index.js';
import { Uri } from '../../src/uri/index.js';
import { crawlUri } from '../support/contexts.js';
import { closeServers, failureName, fetcher, headerOf, recorded, reply, serve } from './loopback.js';

const ACCEPT = 'Accept: text/html,application/xhtml+xml,application/xml;q=0.9,*/*;q=0.8';
const digestOf = (text, name = 'sha1') => `${name}:${base32(createHash(name).update(text, 'latin1').digest())}`;
const HISTORY = [{ status: 200, fetchBegan: 1, etag: '"e"', lastModified: 'then', referenceLength: 1000 }];

async function requestWith(settings, makeUri = crawlUri) {
  const server = await serve();
  await fetcher(settings)(makeUri(server.url));
  return server.requests[0].replace(`:${server.port}`, '');
}

function revisited(url) {
  const uri = crawlUri(url, 'L', 'http://via.test/');
  uri.visit.fetchHistory = HISTORY;
  return uri;
}

describe('FetchHTTP', () => {
  afterEach(closeServers);

  describe('requests', () => {
    it("are Heritrix's by default", async () => {
      expect(await requestWith({})).to.equal(
        `GET / HTTP/1.0\r\nConnection: Close\r\n${ACCEPT}\r\nHost: site.test\r\nUser-Agent: agent\r\n\r\n`,
      );
    });

    it("have every optional header in Heritrix's order", async () => {
      const settings = {
        useHTTP11: true,
        acceptCompression: true,
        sendRange: true,
        maxLengthBytes: 500,
        sendConnectionClose: false,
        acceptHeaders: ['X-One: 1', 'X-Dropped:2', 'X-Dropped: a: b'],
        userAgentProvider: configure(new CrawlMetadata(), { userAgentTemplate: 'other', operatorFrom: 'a@b.test' }),
      };
      expect((await requestWith(settings, revisited)).trim().split('\r\n')).to.deep.equal([
        'GET / HTTP/1.1',
        'Accept-Encoding: gzip,deflate',
        'From: a@b.test',
        'Range: bytes=0-499',
        'Referer: http://via.test/',
        'If-Modified-Since: then',
        'If-None-Match: "e"',
        'X-One: 1',
        'Host: site.test',
        'Connection: Keep-Alive',
        'User-Agent: other',
      ]);
    });

    const switches = {
      sendReferer: 'Referer',
      sendIfModifiedSince: 'If-Modified-Since',
      sendIfNoneMatch: 'If-None-Match',
    };
    for (const [name, header] of Object.entries(switches)) {
      it(`lack only ${header} without ${name}`, async () => {
        const request = await requestWith({ [name]: false }, revisited);
        expect(Object.values(switches).filter((other) => !headerOf(request, other))).to.deep.equal([header]);
      });
    }

    it('name no referer from HTTPS to HTTP', async () => {
      expect(await requestWith({}, (url) => crawlUri(url, 'L', 'https://via.test/'))).not.to.include('Referer');
    });

    it('are unconditional for a prerequisite', async () => {
      const request = await requestWith({}, (url) => Object.assign(revisited(url), { isPrerequisite: true }));
      expect(request).not.to.include('If-');
    });

    it('mark a remote link as a script request', async () => {
      const remote = (url) => new CrawlUri(Uri.parse(url), 'L', Uri.parse(url), "a[data-remote='true']/@href");
      expect(headerOf(await requestWith({}, remote), 'X-Requested-With')).to.equal('XMLHttpRequest');
    });

    it('let acceptHeaders replace the User-Agent', async () => {
      expect((await requestWith({ acceptHeaders: ['user-agent: mine'] })).match(/agent: .*/gi)).to.deep.equal([
        'agent: mine',
      ]);
    });

    it('never gain a line from a value', async () => {
      expect(await requestWith({ acceptHeaders: ['X: a\r\nb\u010a'] })).to.include('\r\nX: a  b?\r\nHost');
    });

    it('come with a warning for each header that is dropped', () => {
      expect(fetcher({ acceptHeaders: ['X:1'] }).main.logged.join()).to.include('"X:1" is not sent');
    });

    for (const [path, target] of Object.entries({
      'a//b': '/a//b',
      '/a': '//a/',
      '//a': '///a',
      '/a//b?x': '//a//b?x',
    })) {
      it(`ask for /${path} as ${target}`, async () => {
        expect((await requestWith({}, (url) => crawlUri(url + path))).split(' ')[1]).to.equal(target);
      });
    }

    it('come from httpBindAddress', async function () {
      if (process.platform !== 'linux') this.skip();
      const server = await serve((_, socket) => reply(socket.remoteAddress));
      expect((await fetcher({ httpBindAddress: '127.0.0.7' })(server.url)).visit.recording.text()).to.equal(
        '127.0.0.7',
      );
    });
  });

  describe('results', () => {
    it('hold the exact bytes both ways, however the reply is split', async () => {
      const text = reply('h\xe9llo', ['Content-Type: text/plain']);
      const server = await serve(async (_, socket) => {
        for (const piece of text.match(/.{1,9}/gs))
          await new Promise((next) => socket.write(piece, 'latin1', () => setTimeout(next, 2)));
      });
      const uri = await fetcher()(server.url);
      expect([recorded(uri), uri.visit.recording.request.toString()]).to.deep.equal([text, server.requests[0]]);
      expect(uri.visit).to.deep.include({
        contentType: 'text/plain',
        contentLength: 5,
        contentSize: text.length,
        digest: digestOf('h\xe9llo'),
        serverAddress: '127.0.0.1',
        extraInfo: { contentSize: text.length },
      });
    });

    it('are whole for a body that outgrows memory', async () => {
      const body = Array.from({ length: 100_000 }, (_, n) => n).join();
      const uri = await fetcher({}, { recordingMemoryBytes: 100_000 })((await serve(reply(body))).url);
      expect([uri.visit.digest, recorded(uri) === reply(body)]).to.deep.equal([digestOf(body), true]);
    });

    it('follow digestAlgorithm and digestContent', async () => {
      const { url } = await serve();
      expect((await fetcher({ digestAlgorithm: 'md5' })(url)).visit.digest).to.equal(digestOf('hello', 'md5'));
      expect((await fetcher({ digestContent: false })(url)).visit.digest).to.equal(undefined);
      expect(() => fetcher({ digestAlgorithm: 'crc' })).to.throw('not a known digest');
    });

    for (const [header, charset] of [
      ['Content-Type: text/html', 'UTF-8'],
      ['Content-Type: text/html; charset=euc-kr', 'EUC-KR'],
      ['Content-Type: text/html; charset=bogus', 'UTF-8'],
      ['X: no type', 'ISO-8859-1'],
    ]) {
      it(`are read as ${charset} after "${header}" with a defaultEncoding of UTF-8`, async () => {
        const uri = await fetcher({ defaultEncoding: 'utf8' })((await serve(reply('', [header]))).url);
        expect(uri.visit.recording.charset.name).to.equal(charset);
      });
    }

    it('count the earlier length for a 304', async () => {
      const uri = await fetcher()(revisited((await serve('HTTP/1.1 304 Same\r\n\r\n')).url));
      expect(uri.visit.contentSize).to.equal(1021);
    });

    it('are a failure where nobody listens', async () => {
      const { url } = await serve();
      closeServers();
      const uri = await fetcher()(url);
      expect([uri.status, failureName(uri)]).to.deep.equal([-2, 'org.apache.http.conn.HttpHostConnectException']);
    });

    it('are not asked for after a failed lookup', async () => {
      const url = `http://localhost:${(await serve()).port}/`;
      expect((await fetcher()(url, { lookedUpAt: 1 })).status).to.equal(-6);
    });

    it('come from the address that the system gives for a host that was never looked up', async () => {
      const { port } = await serve();
      const uri = await fetcher()(`http://localhost:${port}/`, {});
      expect([uri.status, uri.visit.serverAddress]).to.deep.equal([200, '127.0.0.1']);
    });
  });

  describe('limits', () => {
    const body = 'x'.repeat(200_000);

    for (const maxLengthBytes of [100, 100_000]) {
      it(`keep one byte more than a maxLengthBytes of ${maxLengthBytes}`, async () => {
        const uri = await fetcher({ maxLengthBytes })((await serve(reply(body))).url);
        expect(uri.visit).to.deep.include({ contentSize: maxLengthBytes + 1, annotations: ['lenTrunc'] });
        expect(uri.visit.digest).to.equal(digestOf(body.slice(0, uri.visit.contentLength)));
      });
    }

    it('leave a reply of exactly maxLengthBytes alone, and never cut a head', async () => {
      const { url } = await serve();
      expect((await fetcher({ maxLengthBytes: reply().length })(url)).visit.annotations).to.deep.equal([]);
      expect(recorded(await fetcher({ maxLengthBytes: 3 })(url))).to.equal(reply().slice(0, -4));
    });

    it('keep what has come after timeoutSeconds, through silences', async () => {
      const server = await serve((_, socket) => socket.write('HTTP/1.1 200 OK\r\n\r\nsome'));
      const uri = await fetcher({ timeoutSeconds: 1, soTimeoutMs: 300 })(server.url);
      expect(uri.visit).to.deep.include({ annotations: ['timeTrunc'], digest: digestOf('some') });
      expect(uri.visit.fetchCompleted - uri.visit.fetchBegan).to.be.at.least(1000);
    });

    it("end a browser's silent stream without waiting for soTimeoutMs", async () => {
      const server = await serve((_, socket) => socket.write('HTTP/1.1 200 OK\r\n\r\nsome'));
      const uri = crawlUri(server.url);
      uri.visit.set(GIVEN_REQUEST, { method: 'GET', headers: [], streamMs: 100 });
      await fetcher({ soTimeoutMs: 600_000 })(uri);
      expect(uri.visit).to.deep.include({ annotations: ['timeTrunc'], digest: digestOf('some') });
    });

    it('give up on a head after soTimeoutMs', async () => {
      const uri = await fetcher({ soTimeoutMs: 100 })((await serve(() => {})).url);
      expect([uri.status, failureName(uri)]).to.deep.equal([-2, 'java.net.SocketTimeoutException']);
    });

    it('slow a download to maxFetchKBSec', async () => {
      const { visit } = await fetcher({ maxFetchKBSec: 500 })((await serve(reply(body))).url);
      expect(visit.digest).to.equal(digestOf(body));
      expect(visit.fetchCompleted - visit.fetchBegan).to.be.at.least(385);
    });

    it('keep only the head where shouldFetchBodyRule rejects, except for a prerequisite', async () => {
      class NoImages extends DecideRule {
        judge = (uri) => (uri.visit.contentType === 'image/png' ? 'REJECT' : 'NONE');
      }
      const fetch = fetcher({ shouldFetchBodyRule: new NoImages() });
      const { url } = await serve(reply('png', ['Content-Type: image/png']));
      expect((await fetch(url)).visit).to.deep.include({
        contentLength: 0,
        annotations: ['midFetchAbort'],
        digest: digestOf(''),
      });
      expect((await fetch(Object.assign(crawlUri(url), { isPrerequisite: true }))).visit.contentLength).to.equal(3);
    });
  });

  describe('without sendConnectionClose', () => {
    const replies = [
      reply(),
      'HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n1\r\na\r\n0\r\nX: y\r\n\r\n',
      reply(''),
      'HTTP/1.1 304 Same\r\n\r\n',
    ];

    it('uses one connection for replies of every framing', async () => {
      const server = await serve((_, socket) => socket.write(replies[server.requests.length - 1]));
      const fetch = fetcher({ sendConnectionClose: false, useHTTP11: true });
      for (const expected of replies) expect(recorded(await fetch(server.url))).to.equal(expected);
      expect(server.sockets).to.have.length(1);
    });

    for (const [what, text] of Object.entries({
      'stray bytes': `${reply()}more`,
      'Connection: close': reply('a', ['Connection: close']),
    })) {
      it(`opens a new connection after ${what}`, async () => {
        const server = await serve((_, socket) => socket.write(text));
        const fetch = fetcher({ sendConnectionClose: false });
        await fetch(server.url);
        await fetch(server.url);
        expect(server.sockets).to.have.length(2);
      });
    }

    it('opens a new connection after one that was closed while the rate limit held the fetch', async () => {
      const server = await serve(reply('a'.repeat(300)));
      // A request on the dead connection would wait for this long, and outlast the test.
      const fetch = fetcher({ sendConnectionClose: false, maxFetchKBSec: 1, soTimeoutMs: 60_000 });
      await fetch(server.url);
      expect((await fetch(server.url)).status).to.equal(200);
      expect(server.sockets).to.have.length(2);
    });

    it('opens a new connection after a head that only its end has closed', async () => {
      const server = await serve('HTTP/1.1 200 OK\r\nContent-Length: 0\r\n');
      const fetch = fetcher({ sendConnectionClose: false, soTimeoutMs: 60_000 });
      await fetch(server.url);
      expect([(await fetch(server.url)).status, server.sockets.length]).to.deep.equal([200, 2]);
    });

    for (const [what, late] of Object.entries({
      'the rest of the last reply': `<!-- footer -->\n\n${reply()}`,
      'its own timeout': reply('', [], 408),
    })) {
      it(`asks again when an idle connection delivers ${what}`, async () => {
        const server = await serve((_, socket) => socket.write(server.requests.length === 2 ? late : reply()));
        const fetch = fetcher({ sendConnectionClose: false });
        await fetch(server.url);
        expect(recorded(await fetch(server.url))).to.equal(reply());
      });
    }

    it('asks again when an idle connection proves dead', async () => {
      const server = await serve((_, socket) =>
        server.requests.length === 2 ? socket.destroy() : socket.write(reply()),
      );
      const fetch = fetcher({ sendConnectionClose: false });
      await fetch(server.url);
      expect(recorded(await fetch(server.url))).to.equal(reply());
    });
  });
});
