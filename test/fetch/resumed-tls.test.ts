import { randomBytes } from 'node:crypto';
import { expect } from 'chai';
import { allowBareSockets } from '../../src/http/index.js';
import { certificate, closeServers, fetcher, listen, recorded, relay, reply, serve } from './loopback.js';

const HANDSHAKE_FAILED = 'javax.net.ssl.SSLHandshakeException';
const RESET = 'java.net.SocketException';
const ENDLESS_HEAD = 'HTTP/1.0 200 OK\r\n\r\n';
const ALERT = Buffer.from([21, 3, 3, 0, 2, 2, 40]);

describe('FetchHTTP on a resumed TLS session', () => {
  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    describe(`of ${maxVersion}, on a bare socket`, () => resumedSessions(maxVersion, 'bare'));
    describe(`of ${maxVersion}, on a TLSSocket`, () => resumedSessions(maxVersion, 'socket'));
    describe(`of ${maxVersion}, in a tunnel`, () => resumedSessions(maxVersion, 'tunnel'));
  }
});

const resultOf = ({ status, visit }) => [status, visit.nonFatalFailures?.[0].name];

function resumedSessions(maxVersion, way) {
  before(() => allowBareSockets(way === 'bare'));
  after(() => allowBareSockets(true));
  afterEach(closeServers);

  const secure = { ...certificate('self-signed'), maxVersion };

  /** A site behind a relay, already fetched once. A test then replaces `accept` or `answer`. */
  async function visitedSite(settings = {}) {
    const site = { answer: () => reply(), accept: (socket) => relay(socket, server.port) };
    const server = await serve((_, socket) => site.answer(socket, front.sockets.at(-1)), secure);
    const front = await listen((socket) => {
      if (way !== 'tunnel') return site.accept(socket);
      socket.once('data', () => socket.write('HTTP/1.0 200 Go\r\n\r\n', () => site.accept(socket)));
    });
    const proxy = way === 'tunnel' ? { httpProxyHost: '127.0.0.1', httpProxyPort: front.port } : {};
    const fetch = fetcher({ ...proxy, ...settings });
    const visit = () => fetch(`https://site.test:${front.port}/`);
    expect((await visit()).status).to.equal(200);
    return Object.assign(site, { visit, server });
  }

  /** Runs `then` in the turn in which the relay has passed the text on. The wait lets session tickets go first. */
  const answerThen = (text, then) => (socket, wire) => {
    setTimeout(() => {
      const { write } = wire;
      wire.write = (bytes) => ((wire.write = write), wire.write(bytes, () => then(wire)));
      socket.write(text);
    }, 50);
  };

  it('goes on where the server has forgotten the session, and learns a new one', async () => {
    const site = await visitedSite();
    const other = await serve((_, socket) => reply(`${socket.isSessionReused() || socket.servername}`), secure);
    site.accept = (socket) => relay(socket, other.port);
    for (const expected of ['site.test', 'site.test', 'true'])
      expect(recorded(await site.visit())).to.equal(reply(expected));
  });

  for (const [fault, act, expected] of [
    ['speaks no TLS', (socket) => socket.end(reply()), HANDSHAKE_FAILED],
    ['sends an alert', (socket) => socket.write(ALERT), HANDSHAKE_FAILED],
  ]) {
    it(`fails if the server ${fault} in the handshake`, async () => {
      const site = await visitedSite();
      site.accept = (socket) => socket.once('data', () => act(socket));
      expect(resultOf(await site.visit())).to.deep.equal([-2, expected]);
    });
  }

  it("gives Java's reason if the server ends the handshake", async () => {
    const site = await visitedSite();
    site.accept = (socket) => socket.once('data', () => socket.end());
    const { status, visit } = await site.visit();
    expect([status, visit.nonFatalFailures]).to.deep.equal([
      -2,
      [{ name: HANDSHAKE_FAILED, message: 'Remote host terminated the handshake' }],
    ]);
  });

  /** Only its next handshake goes wrong. Replies tell whether the session was resumed. */
  async function siteThatOnce(act, settings?) {
    const site = await visitedSite(settings);
    const { accept } = site;
    site.accept = (socket) => ((site.accept = accept), socket.once('data', () => act(socket)));
    site.answer = (socket) => reply(String(socket.isSessionReused()));
    return site;
  }

  for (const [fault, act] of [
    ['resets', (socket) => socket.resetAndDestroy()],
    ['ends', (socket) => socket.end()],
    ['refuses', (socket) => socket.write(ALERT)],
  ]) {
    it(`tries again without the session if the server ${fault} the handshake`, async () => {
      const site = await siteThatOnce(act);
      expect(recorded(await site.visit())).to.equal(reply('false'));
    });
  }

  it('does not offer a session again that the server has met with silence', async () => {
    const site = await siteThatOnce(() => {}, { soTimeoutMs: 1000 });
    expect(resultOf(await site.visit())).to.deep.equal([-2, 'java.net.SocketTimeoutException']);
    expect(recorded(await site.visit())).to.equal(reply('false'));
  });

  for (const [fault, act, statuses] of [
    ['closes', (socket) => void socket.end(), [200, 200, 200]],
    ['alerts on', (_, wire) => void setTimeout(() => wire.write(ALERT), 50), [200, 200, 200]],
    ['is silent on', () => {}, [-2, 200, 200]],
  ]) {
    it(`resumes no more once the server ${fault} a resumed connection`, async () => {
      const site = await visitedSite({ soTimeoutMs: 1000 });
      let resumed = 0;
      site.answer = (socket, wire) => (socket.isSessionReused() ? (resumed++, act(socket, wire)) : reply());
      for (const status of statuses) expect((await site.visit()).status).to.equal(status);
      expect(resumed).to.equal(1);
    });
  }

  it('goes on where the server now takes only the other version', async () => {
    const site = await visitedSite();
    const version = maxVersion === 'TLSv1.2' ? 'TLSv1.3' : 'TLSv1.2';
    const other = await serve((_, socket) => reply(socket.getProtocol()), {
      ...secure,
      minVersion: version,
      maxVersion: version,
    });
    site.accept = (socket) => relay(socket, other.port);
    expect(recorded(await site.visit())).to.equal(reply(version));
  });

  it('fails if the port has closed', async () => {
    const site = await visitedSite();
    closeServers();
    expect(resultOf(await site.visit())).to.deep.equal([-2, 'org.apache.http.conn.HttpHostConnectException']);
  });

  it('fails on a forged record within the body', async () => {
    const site = await visitedSite();
    site.answer = answerThen(`${ENDLESS_HEAD}abc`, (wire) =>
      setTimeout(() => wire.write(Buffer.concat([Buffer.from([23, 3, 3, 0, 64]), randomBytes(64)])), 20),
    );
    expect(resultOf(await site.visit())).to.deep.equal([-3, 'javax.net.ssl.SSLException']);
  });

  it('takes an end without a closing alert for the end of the body', async () => {
    const site = await visitedSite();
    site.answer = answerThen(`${ENDLESS_HEAD}abc`, (wire) => setTimeout(() => wire.end(), 20));
    expect(recorded(await site.visit())).to.equal(`${ENDLESS_HEAD}abc`);
  });

  it('does not take a reset within the body for its end', async () => {
    const site = await visitedSite();
    site.answer = answerThen(`${ENDLESS_HEAD}abc`, (wire) => setTimeout(() => wire.resetAndDestroy(), 20));
    expect(resultOf(await site.visit())).to.deep.equal([-3, RESET]);
  });

  for (const [size, maxFetchKBSec] of [
    [3, 0],
    [10_000, 100],
  ]) {
    it(`does not either if the reset arrives together with ${size} bytes at rate limit ${maxFetchKBSec}`, async () => {
      const site = await visitedSite({ maxFetchKBSec });
      site.answer = answerThen(ENDLESS_HEAD + 'a'.repeat(size), (wire) => wire.resetAndDestroy());
      expect(resultOf(await site.visit())).to.deep.equal([-3, RESET]);
    });
  }

  for (const [size, maxFetchKBSec] of [
    [3, 0],
    [50_000, 0],
    [50_000, 500],
  ]) {
    it(`keeps ${size} bytes at rate limit ${maxFetchKBSec} if a closing alert comes before the reset`, async () => {
      const site = await visitedSite({ maxFetchKBSec });
      const text = ENDLESS_HEAD + 'a'.repeat(size);
      site.answer = (socket, wire) => {
        setTimeout(() => {
          const [held, { write }] = [[], wire];
          wire.write = (bytes) => held.push(bytes);
          wire.end = () => write.call(wire, Buffer.concat(held), () => wire.resetAndDestroy());
          socket.end(text);
        }, 50);
      };
      const uri = await site.visit();
      expect([uri.status, recorded(uri) === text]).to.deep.equal([200, true]);
    });
  }

  it('reads a large body whole under a rate limit', async () => {
    const site = await visitedSite({ maxFetchKBSec: 5000 });
    const text = ENDLESS_HEAD + Array.from({ length: 100_000 }, (_, n) => n).join();
    site.answer = () => text;
    expect(recorded(await site.visit()) === text).to.equal(true);
  });

  it('reuses the connection', async () => {
    const site = await visitedSite({ sendConnectionClose: false });
    site.answer = (socket) => void socket.write(reply(String(socket.isSessionReused())));
    for (let visits = 0; visits < 3; visits++) expect(recorded(await site.visit())).to.equal(reply('true'));
    expect(site.server.sockets).to.have.length(2);
  });

  if (maxVersion !== 'TLSv1.2') return;
  it('asks only once if the server negotiates again', async () => {
    const site = await visitedSite();
    site.answer = (socket) => void socket.renegotiate({}, () => socket.end(reply('again')));
    expect([recorded(await site.visit()), site.server.requests.length]).to.deep.equal([reply('again'), 2]);
  });
}
