import { execFile } from 'node:child_process';
import { promisify } from 'node:util';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { FetchHttp } from '../../src/fetch/http/fetch-http.js';
import { RoutePlanner } from '../../src/fetch/http/route-planner.js';
import { FetchHttp2 } from '../../src/fetch/http2/fetch-http2.js';
import { crawlUri } from '../support/contexts.js';
import {
  certificate,
  closeServers,
  failureName,
  fetcher,
  fixture,
  fixturePath,
  headerOf,
  listen,
  recorded,
  relay,
  reply,
  serve,
} from './loopback.js';

const SELF_SIGNED = certificate('self-signed');
const BASIC = `Basic ${btoa('me:secret')}`;

async function tunnelProxy(port) {
  const requests = [];
  const proxy = await listen((socket) =>
    socket.once('data', (bytes) => {
      requests.push(String(bytes));
      if (headerOf(String(bytes), 'Proxy-Authorization') === BASIC) relay(socket, port, 'HTTP/1.0 200 Go\r\n\r\n');
      else socket.end(reply('', ['Proxy-Authenticate: Basic realm="proxy"'], 407));
    }),
  );
  return { requests, settings: { httpProxyHost: '127.0.0.1', httpProxyPort: proxy.port } };
}

describe('FetchHTTP over TLS', () => {
  afterEach(closeServers);

  it('follows sslTrustLevel, on a second visit too', async () => {
    const env = { ...process.env, NODE_EXTRA_CA_CERTS: fixturePath('authority.pem') };
    const { stdout } = await promisify(execFile)(
      process.execPath,
      ['--import=tsx', `${import.meta.dirname}/trust-probe.ts`],
      { env },
    );
    const [yes, no] = [
      [200, 200],
      [-2, -2],
    ];
    expect(JSON.parse(stdout)).to.deep.equal({
      OPEN: { signed: yes, 'wrong-name': yes, 'self-signed': yes, expired: yes },
      LOOSE: { signed: yes, 'wrong-name': yes, 'self-signed': yes, expired: no },
      NORMAL: { signed: yes, 'wrong-name': yes, 'self-signed': no, expired: no },
      STRICT: { signed: yes, 'wrong-name': no, 'self-signed': no, expired: no },
    });
  });

  it('refuses a longer chain of an unknown authority under LOOSE', async () => {
    const { url } = await serve(reply(), { ...SELF_SIGNED, cert: fixture('signed.pem') + fixture('authority.pem') });
    expect(failureName(await fetcher({ sslTrustLevel: 'LOOSE' })(url))).to.equal('javax.net.ssl.SSLHandshakeException');
  });

  for (const maxVersion of ['TLSv1.2', 'TLSv1.3']) {
    it(`names the server and resumes a session of ${maxVersion}`, async () => {
      const server = await serve((_, socket) => reply(String(socket.isSessionReused() || socket.servername)), {
        ...SELF_SIGNED,
        maxVersion,
      });
      const fetch = fetcher();
      for (const expected of ['site.test', 'true', 'true'])
        expect(recorded(await fetch(server.url))).to.equal(reply(expected));
    });
  }

  it('names the server without the dot that ends its host, when it resumes too', async () => {
    const server = await serve((_, socket) => reply(String(socket.servername)), {
      ...SELF_SIGNED,
      maxVersion: 'TLSv1.3',
    });
    const fetch = fetcher();
    for (const path of 'ab')
      expect(recorded(await fetch(`https://site.test.:${server.port}/${path}`))).to.equal(reply('site.test'));
  });

  it('reaches a server that has only finite-field groups', async () => {
    const { url } = await serve(reply(), {
      ...SELF_SIGNED,
      maxVersion: 'TLSv1.3',
      minVersion: 'TLSv1.3',
      ecdhCurve: 'ffdhe3072',
    });
    expect((await fetcher()(url)).status).to.equal(200);
  });

  it('reaches a server with only CBC and SHA-1, but like Java 17 not one with only TLS 1.1', async () => {
    const old = { ...SELF_SIGNED, ciphers: 'ECDHE-ECDSA-AES128-SHA:@SECLEVEL=0', minVersion: 'TLSv1' };
    expect((await fetcher()((await serve(reply(), { ...old, maxVersion: 'TLSv1.2' })).url)).status).to.equal(200);
    expect((await fetcher()((await serve(reply(), { ...old, maxVersion: 'TLSv1.1' })).url)).status).to.equal(-2);
  });

  for (const hash of ['SHA1', 'SHA224']) {
    it(`reaches a server that signs its handshake only with ${hash}`, async () => {
      const old = { ...SELF_SIGNED, ciphers: 'ALL:@SECLEVEL=0', sigalgs: `ECDSA+${hash}`, maxVersion: 'TLSv1.2' };
      expect((await fetcher()((await serve(reply(), old)).url)).status).to.equal(200);
    });
  }

  it('gives up on a silent handshake', async () => {
    const uri = await fetcher({ soTimeoutMs: 100 })(`https://site.test:${(await listen(() => {})).port}/`);
    expect(failureName(uri)).to.equal('java.net.SocketTimeoutException');
  });

  it('reads a large body whole, with a rate limit and on a reused connection', async () => {
    const text = reply(Array.from({ length: 50_000 }, (_, n) => n).join());
    const server = await serve((_, socket) => socket.write(text), SELF_SIGNED);
    const fetch = fetcher({ maxFetchKBSec: 5000, sendConnectionClose: false });
    const both = [recorded(await fetch(server.url)), recorded(await fetch(server.url))];
    expect([...both.map((found) => found === text), server.sockets.length]).to.deep.equal([true, true, 1]);
  });
});

describe('FetchHTTP through a proxy', () => {
  afterEach(closeServers);
  const login = { httpProxyUser: 'me', httpProxyPassword: 'secret' };

  it('asks for the whole URL, with the password from the first', async () => {
    const proxy = await serve();
    await fetcher({ httpProxyHost: 'localhost', httpProxyPort: proxy.port, acceptHeaders: [], ...login })(
      'http://site.test/a',
    );
    expect(proxy.requests).to.deep.equal([
      'GET http://site.test/a HTTP/1.0\r\nProxy-Connection: close\r\nConnection: Close\r\nHost: site.test\r\n' +
        `User-Agent: agent\r\nProxy-Authorization: ${BASIC}\r\n\r\n`,
    ]);
  });

  it('reaches one whose IPv6 address is written in brackets', async () => {
    const proxy = await serve();
    const uri = await fetcher({ httpProxyHost: '[::ffff:127.0.0.1]', httpProxyPort: proxy.port })('http://site.test/');
    expect([uri.status, proxy.requests.length]).to.deep.equal([200, 1]);
  });

  it('answers a Digest challenge, and sends no plain password afterwards', async () => {
    const challenge = reply('', ['Proxy-Authenticate: Digest realm="p", nonce="n"'], 407);
    const proxy = await serve((request) => (request.includes(': Digest') ? reply() : challenge));
    const fetch = fetcher({ httpProxyHost: '127.0.0.1', httpProxyPort: proxy.port, ...login });
    for (const path of 'ab') expect((await fetch(`http://site.test/${path}`)).status).to.equal(200);
    const schemes = proxy.requests.map((request) => headerOf(request, 'Proxy-Authorization')?.split(' ')[0]);
    expect(schemes).to.deep.equal(['Basic', 'Digest', undefined, 'Digest']);
  });

  it('answers a Digest challenge whose realm is empty', async () => {
    const challenge = reply('', ['Proxy-Authenticate: Digest realm="", nonce="n"'], 407);
    const proxy = await serve((request) => (request.includes(': Digest') ? reply() : challenge));
    const fetch = fetcher({ httpProxyHost: '127.0.0.1', httpProxyPort: proxy.port, ...login });
    expect((await fetch('http://site.test/')).status).to.equal(200);
  });

  it("takes Java's http.proxyHost", async () => {
    const proxy = await serve();
    await fetcher(
      {},
      { systemProperties: { 'http.proxyHost': '127.0.0.1', 'http.proxyPort': String(proxy.port) } },
    )('http://site.test/');
    expect(proxy.requests[0]).to.match(/^GET http:\/\/site.test\/ /);
  });

  it("warns where Java's proxy is bypassed", () => {
    const warnings = (bean, systemProperties, settings = {}) => {
      const lines = [];
      configure(bean, settings);
      bean.startOnMain({ systemProperties, log: (_level, line) => lines.push(line) });
      return lines.join();
    };
    const host = { 'https.proxyHost': 'proxy.test' };
    const whole = { ...host, 'https.proxyPort': '8000' };
    expect(warnings(new FetchHttp(), host)).to.include('without a port in -Dhttps.proxyPort');
    expect(warnings(new FetchHttp2(), whole)).to.include('Set its httpProxyHost');
    expect([
      warnings(new FetchHttp(), whole),
      warnings(new FetchHttp2(), {}),
      warnings(new FetchHttp2(), whole, { httpProxyHost: 'proxy.test', httpProxyPort: 8000 }),
      warnings(new FetchHttp2(), whole, { enabled: false }),
    ]).to.deep.equal(['', '', '', '']);
  });

  it('takes an empty host or port 0 for no proxy', async () => {
    const server = await serve();
    await fetcher({ httpProxyHost: '', httpProxyPort: 1, httpBindAddress: '' })(server.url);
    await fetcher({ httpProxyHost: '127.0.0.1', httpProxyPort: 0, socksProxyHost: '', socksProxyPort: 0 })(server.url);
    expect(server.requests.map((request) => request.split(' ')[1])).to.deep.equal(['/', '/']);
  });

  it('takes port -1 for the usual port, which is unused without a host', async () => {
    const ports = { httpProxyPort: -1, socksProxyPort: -1 };
    const server = await serve();
    expect((await fetcher(ports)(server.url)).status).to.equal(200);
    for (const bean of [new FetchHttp(), new FetchHttp2()]) {
      configure(bean, ports);
      expect([bean.httpProxyPort.base, bean.socksProxyPort.base]).to.deep.equal([80, 1080]);
    }
  });

  it("takes port -1 in a URI's data for the usual port too", () => {
    const data = { httpProxyHost: 'proxy.test', httpProxyPort: -1 };
    const uri = Object.assign(crawlUri('http://site.test/'), { data });
    const { proxy } = new RoutePlanner(new FetchHttp(), {}).routeFor(uri, undefined);
    expect(proxy).to.deep.equal({ host: 'proxy.test', port: 80 });
  });

  it('tunnels HTTPS, and keeps the tunnel and its password out of the record', async () => {
    const server = await serve(reply(), SELF_SIGNED);
    const proxy = await tunnelProxy(server.port);
    const uri = await fetcher({ ...proxy.settings, ...login })('https://site.test/a');
    expect(proxy.requests).to.deep.equal([
      `CONNECT site.test:443 HTTP/1.0\r\nUser-Agent: agent\r\nProxy-Authorization: ${BASIC}\r\n\r\n`,
    ]);
    expect([recorded(uri), String(uri.visit.recording.request)]).to.deep.equal([reply(), server.requests[0]]);
    expect(server.requests[0])
      .to.match(/^GET \/a /)
      .and.not.to.include(BASIC);
  });

  it('gives the status of a refused tunnel', async () => {
    const uri = await fetcher((await tunnelProxy(0)).settings)('https://site.test/');
    expect([uri.status, uri.visit.contentSize]).to.deep.equal([407, 0]);
  });

  for (const secure of [undefined, SELF_SIGNED]) {
    it(`sends ${secure ? 'HTTPS' : 'HTTP'} through SOCKS to the host's address`, async () => {
      const server = await serve(reply(), secure);
      let asked;
      const socks = await listen((socket) =>
        socket.once('data', () => {
          socket.write(Buffer.from([5, 0]));
          socket.once('data', (request) => {
            asked = `${request.subarray(4, 8).join('.')}:${request.readUInt16BE(8)}`;
            relay(socket, server.port, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
          });
        }),
      );
      const uri = await fetcher({ socksProxyHost: '127.0.0.1', socksProxyPort: socks.port })(server.url);
      expect([asked, recorded(uri)]).to.deep.equal([`127.0.0.1:${server.port}`, reply()]);
    });
  }

  it('gives its user name to a SOCKS proxy that insists on one', async () => {
    const server = await serve();
    const answers = [Buffer.from([5, 2]), Buffer.from([1, 0])];
    const heard = [];
    const socks = await listen((socket) =>
      socket.on('data', function answer(bytes) {
        if (heard.push(bytes.toString('latin1')) <= answers.length) return socket.write(answers[heard.length - 1]);
        relay(socket.off('data', answer), server.port, Buffer.from([5, 0, 0, 1, 0, 0, 0, 0, 0, 0]));
      }),
    );
    const settings = { socksProxyHost: '127.0.0.1', socksProxyPort: socks.port };
    const uri = await fetcher(settings, { systemProperties: { 'user.name': 'ann' } })(server.url);
    expect([uri.status, ...heard.slice(0, 2)]).to.deep.equal([200, '\x05\x02\x00\x02', '\x01\x03ann\x00']);
  });

  it('fails where SOCKS refuses', async () => {
    const socks = await serve('\x05\xff');
    expect(
      (await fetcher({ socksProxyHost: '127.0.0.1', socksProxyPort: socks.port })('http://site.test/')).status,
    ).to.equal(-2);
  });
});
