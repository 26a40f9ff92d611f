import { once } from 'node:events';
import { createSecureServer } from 'node:http2';
import tls from 'node:tls';
import { expect } from 'chai';
import { HttpsTransport } from '../../../src/fetch/dns/https-transport.js';
import { certificate, closeServers, listen, relay } from '../loopback.js';
import { replyTo } from './dns-server.js';

const ZONE = { 'a.test': { answers: [['a.test', 60, 'A', '192.0.2.1']] } };

describe('HttpsTransport', () => {
  const { connect } = tls;
  before(() => (tls.connect = (options) => connect({ ...options, rejectUnauthorized: false })));
  after(() => (tls.connect = connect));
  afterEach(closeServers);

  it('leaves a connection that has gone silent', async () => {
    const server = createSecureServer(certificate('self-signed'), ({ url }, response) =>
      response.end(replyTo(Buffer.from(url.split('=')[1], 'base64url'), ZONE)),
    );
    await once(server.listen(0, '127.0.0.1').unref(), 'listening');
    const front = await listen((socket) => relay(socket, server.address().port));
    const transport = new HttpsTransport(new URL(`https://127.0.0.1:${front.port}/`), 1000);
    await transport.ask('a.test');
    front.sockets[0].unpipe().resume();
    for (let round = 0; round < 3; round++) expect(await transport.ask('a.test')).to.have.length(1);
    await transport.close();
    server.close();
  });
});
