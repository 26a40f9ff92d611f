import { expect } from 'chai';
import { allowBareSockets } from '../../src/http/index.js';
import { closeServers, failureName, fetcher, fixture, serve } from './loopback.js';

describe('FetchHTTP and odd replies', () => {
  describe('on a bare socket', () => oddReplies(true));
  describe('on a net.Socket', () => oddReplies(false));
});

function oddReplies(isBare) {
  before(() => allowBareSockets(isBare));
  after(() => allowBareSockets(true));
  afterEach(closeServers);

  for (const { name, reply, padding = 0, ...expected } of JSON.parse(fixture('odd-replies.json')).cases) {
    it(`treats ${name} as Heritrix does`, async () => {
      const server = await serve(reply + ' '.repeat(padding));
      const { status, visit } = await fetcher()(server.url);
      const found = {
        status,
        length: visit.contentLength,
        digest: visit.digest,
        notes: visit.annotations.join() || undefined,
        requests: server.requests.length,
        readable: 'readable' in expected ? visit.recording.text().includes(`/from-${name}`) : undefined,
      };
      expect(JSON.parse(JSON.stringify(found))).to.deep.equal(expected);
    });
  }

  it('asks four times when the connection is reset before the head', async () => {
    const server = await serve((_, socket) => socket.resetAndDestroy());
    const uri = await fetcher()(server.url);
    expect([uri.status, failureName(uri), server.requests.length]).to.deep.equal([-2, 'java.net.SocketException', 4]);
  });

  it('does not take a reset within the body for its end', async () => {
    const server = await serve((_, socket) =>
      socket.write('HTTP/1.1 200 OK\r\n\r\nabc', () => socket.resetAndDestroy()),
    );
    const uri = await fetcher()(server.url);
    expect([uri.status, failureName(uri)]).to.deep.equal([-3, 'java.net.SocketException']);
  });

  it('gives up on a head without end', async () => {
    const server = await serve((_, socket) => socket.write('HTTP/1.1 100 Go on\r\n\r\n'.repeat(60_000)));
    expect(failureName(await fetcher()(server.url))).to.equal('org.archive.io.RecorderTooMuchHeaderException');
  });

  it('names a refused connection as Heritrix does', async () => {
    const { url, port } = await serve();
    closeServers();
    expect((await fetcher()(url)).visit.nonFatalFailures).to.deep.equal([
      {
        name: 'org.apache.http.conn.HttpHostConnectException',
        message: `Connect to site.test:${port} [site.test./127.0.0.1] failed: Connection refused`,
      },
    ]);
  });
}
