import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import { createServer } from 'node:https';
import tls from 'node:tls';
import { expect } from 'chai';
import { HttpsTransport } from '../../../src/fetch/dns/https-transport.js';
import { certificate, closeServers, listen, relay } from '../loopback.js';
import { replyTo } from './dns-server.js';

const ZONE = { 'a.test': { answers: [['a.test', 60, 'A', '192.0.2.1']] } };
const answer = ({ url }, response) => response.end(replyTo(Buffer.from(url.split('=')[1], 'base64url'), ZONE));
const createTwoStreamServer = (options, handler) =>
  createSecureServer({ ...options, settings: { maxConcurrentStreams: 2 } }, handler);
const failureOf = (transport) => transport.ask('a.test').catch((error) => error.message);

describe('HttpsTransport', () => {
  const { connect } = tls;
  const open = [];
  before(() => (tls.connect = (options) => connect({ ...options, rejectUnauthorized: false })));
  after(() => (tls.connect = connect));
  afterEach(async () => {
    for (const thing of open.splice(0)) await thing.close();
    closeServers();
  });

  async function serve(onRequest, create = createSecureServer, timeoutMs = undefined) {
    const server = create(certificate('self-signed'), onRequest);
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const { port, sockets } = await listen((socket) => relay(socket, server.address().port));
    const transport = new HttpsTransport(new URL(`https://127.0.0.1:${port}/`), timeoutMs);
    open.push(transport, server);
    return { transport, sockets };
  }

  async function countAnswers(transport, queries) {
    const replies = await Promise.all(Array.from({ length: queries }, () => transport.ask('a.test')));
    return replies.flat().length;
  }

  it('asks everything on one HTTP/2 connection', async () => {
    const { transport, sockets } = await serve(answer);
    expect([await countAnswers(transport, 300), sockets.length]).to.eql([300, 1]);
  });

  it('asks a server that has only HTTP/1.1', async () => {
    const { transport } = await serve(answer, createServer);
    expect(await countAnswers(transport, 5)).to.equal(5);
  });

  it('names a server with an IPv6 address in brackets', async function () {
    const authorities = [];
    const server = createSecureServer(certificate('self-signed'), (request, response) => {
      authorities.push(request.authority);
      answer(request, response);
    });
    await once(server.listen(0, '::1').unref(), 'listening').catch(() => this.skip());
    const authority = `[::1]:${server.address().port}`;
    const transport = new HttpsTransport(new URL(`https://${authority}/`));
    open.push(transport, server);
    await transport.ask('a.test');
    expect(authorities).to.eql([authority]);
  });

  it('leaves a connection that has gone silent', async () => {
    const { transport, sockets } = await serve(answer, createSecureServer, 1000);
    await transport.ask('a.test');
    sockets[0].unpipe().resume();
    for (let round = 0; round < 3; round++) expect(await transport.ask('a.test')).to.have.length(1);
  });

  it('gets every answer from a server that takes one request on a connection', async () => {
    const { transport } = await serve((request, response) => {
      if (request.stream.id > 1) return;
      request.stream.session.goaway(0, 1);
      setTimeout(answer, 10, request, response);
    });
    expect(await countAnswers(transport, 6)).to.equal(6);
    expect(await countAnswers(transport, 1)).to.equal(1);
  });

  it('gets every answer from a server that allows few streams', async () => {
    const { transport, sockets } = await serve(
      (...exchange) => setTimeout(answer, 2, ...exchange),
      createTwoStreamServer,
    );
    expect([await countAnswers(transport, 50), sockets.length]).to.eql([50, 1]);
  });

  it('moves waiting queries on when the server announces an end before it names its last stream', async () => {
    const { transport } = await serve((request, response) => {
      const { id, session } = request.stream;
      if (id === 5) {
        session.goaway(0, 2 ** 31 - 1);
        setTimeout(() => session.close(), 50);
      }
      setTimeout(answer, 2, request, response);
    }, createTwoStreamServer);
    expect(await countAnswers(transport, 20)).to.equal(20);
  });

  it('allows no push', async () => {
    const allowed = [];
    const { transport } = await serve((request, response) => {
      allowed.push(request.stream.pushAllowed);
      answer(request, response);
    });
    await transport.ask('a.test');
    expect(allowed).to.eql([false]);
  });

  it('asks on a new connection after a reply that was cut short', async () => {
    const { transport, sockets } = await serve((request, response) =>
      sockets.length === 1 ? response.write('x', () => request.stream.destroy()) : answer(request, response),
    );
    expect(await countAnswers(transport, 1)).to.equal(1);
  });

  it('opens no connection for a query that its closing has ended', async () => {
    const { transport, sockets } = await serve(() => void transport.close());
    expect([await failureOf(transport), sockets.length]).to.eql(['the DNS connection was closed', 1]);
  });

  it('tries twice where the server resets each request', async () => {
    const { transport, sockets } = await serve(({ stream }) => stream.on('error', () => {}).close(7));
    expect([await failureOf(transport), sockets.length]).to.eql(['The stream was reset with code 7', 2]);
  });

  it('takes a reply with more headers than node:http2 survives', async () => {
    const { transport } = await serve(
      (request, response) => answer(request, response.setHeader('a', Array(2500).fill('b')) ?? response),
      (options, handler) => createSecureServer({ ...options, maxSendHeaderBlockLength: 1 << 20 }, handler),
    );
    expect(await countAnswers(transport, 3)).to.equal(3);
  });

  for (const create of [createSecureServer, createServer]) {
    it(`stops reading an endless reply of ${create.name}`, async () => {
      const { transport } = await serve((_request, response) => response.write(Buffer.alloc(200_000)), create);
      expect(await failureOf(transport)).to.equal('the DNS reply is too long');
    });
  }
});
