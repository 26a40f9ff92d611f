import { X509Certificate } from 'node:crypto';
import { once } from 'node:events';
import { setTimeout as sleep } from 'node:timers/promises';
import tls from 'node:tls';
import { expect } from 'chai';
import { BareSocket } from '../../src/http/bare-socket.js';
import { BareTcpSocket } from '../../src/http/bare-tcp-socket.js';
import { BareTlsSocket } from '../../src/http/bare-tls-socket.js';
import { Connection } from '../../src/http/index.js';
import { loadNodeHandles } from '../../src/http/node-handles.js';
import { saveSession } from '../../src/http/saved-session.js';
import { certificate, closeServers, listen } from '../fetch/loopback.js';

/** `ended` gives all that was read, or the error. */
function open(port, connected) {
  const connection = new Connection();
  const socket = new BareTcpSocket(connection);
  const pieces = [];
  const ended = new Promise((settle) => {
    connection.listener = {
      onBytes: (bytes) => pieces.push(bytes.toString()),
      onEnd: () => settle(pieces.join('')),
      onError: settle,
    };
  }).finally(() => socket.destroy());
  socket.connect('127.0.0.1', port, () => connected(socket));
  return { socket, pieces, ended };
}

describe('BareSocket', () => {
  before(function () {
    if (!BareSocket.canReach('127.0.0.1', 80)) this.skip();
  });
  afterEach(closeServers);

  it('leaves to net what is no IPv4 address and port, and releases of Node that it does not know', () => {
    expect(loadNodeHandles('20.19.0')).to.have.property('newTcpHandle');
    for (const address of ['::1', '999.0.0.1', '010.0.0.1']) expect(BareSocket.canReach(address, 80)).to.equal(false);
    expect(BareSocket.canReach('127.0.0.1', 65_536)).to.equal(false);
    expect(loadNodeHandles('26.0.0')).to.equal(undefined);
  });

  it('writes more than the kernel takes at once', async () => {
    const size = 32 << 20;
    let received = 0;
    const { port } = await listen((socket) =>
      socket.on('data', (bytes) => (received += bytes.length) === size && socket.end('all here')),
    );
    expect(await open(port, (socket) => socket.write(Buffer.alloc(size))).ended).to.equal('all here');
  });

  it('does not take a reset for the end while it is still writing', async () => {
    const { port } = await listen((socket) =>
      socket.once('data', () => socket.write('abc', () => socket.resetAndDestroy())),
    );
    const { ended } = open(port, (socket) => socket.write(Buffer.alloc(32 << 20)));
    expect(await ended).to.include({ code: 'ECONNRESET' });
  });

  it('reads nothing while it is paused', async () => {
    const { port } = await listen((socket) => socket.end('hello'));
    const { socket, pieces, ended } = open(port, (opened) => opened.pause());
    await sleep(50);
    expect(pieces).to.deep.equal([]);
    socket.resume();
    expect(await ended).to.equal('hello');
  });

  it('says nothing more once it is destroyed while it connects', async () => {
    const { port } = await listen((socket) => socket.end('hello'));
    const events = [];
    const { socket, ended } = open(port, () => events.push('connected'));
    void ended.then((end) => events.push(end));
    socket.destroy();
    await sleep(50);
    expect(events).to.deep.equal([]);
  });

  it('describes a failure as net does', async () => {
    const { port } = await listen(() => {});
    closeServers();
    const message = `connect ECONNREFUSED 127.0.0.1:${port}`;
    expect(await open(port, () => {}).ended).to.include({ code: 'ECONNREFUSED', syscall: 'connect', message });
  });
});

describe('BareTlsSocket', () => {
  before(function () {
    if (!BareSocket.canReach('127.0.0.1', 80)) this.skip();
  });
  afterEach(closeServers);

  /** Gives the first bytes of the answer. */
  async function resumeAt(port, secured) {
    const first = tls.connect({ host: '127.0.0.1', port, rejectUnauthorized: false });
    const [session] = await once(first, 'session');
    first.destroy();
    const connection = new Connection();
    return new Promise((settle, onError) => {
      connection.listener = { onBytes: (bytes) => settle(String(bytes)), onEnd: settle, onError };
      const socket = new BareTlsSocket(connection, {
        context: tls.createSecureContext(),
        session: saveSession(session).der,
        serverName: '',
        secured: (isResumed) => secured(socket, isResumed),
        failed: () => {},
      });
      socket.connect('127.0.0.1', port, () => {});
    });
  }

  it('takes a write while a large one is still going out', async () => {
    const size = 16 << 20;
    const { port } = await listen((socket) => {
      let received = 0;
      socket.on('data', (bytes) => (received += bytes.length) === size + 2 && socket.write(bytes.subarray(-2)));
    }, certificate('self-signed'));
    const answer = resumeAt(port, (socket, isResumed) => {
      socket.write(Buffer.alloc(size));
      socket.write(Buffer.from(isResumed ? 'ok' : 'no'));
    });
    expect(await answer).to.equal('ok');
  });
});

describe('saveSession', () => {
  afterEach(closeServers);

  it("drops the server's certificate, whatever Node puts before the session", async () => {
    const secure = certificate('self-signed');
    const { port } = await listen(() => {}, secure);
    const socket = tls.connect({ host: '127.0.0.1', port, rejectUnauthorized: false });
    const [session] = await once(socket, 'session');
    socket.destroy();
    const { raw } = new X509Certificate(secure.cert);
    const { bytes, der } = saveSession(session);
    expect([session.includes(raw), bytes.includes(raw), der[0]]).to.deep.equal([true, false, 0x30]);
    expect(saveSession(Buffer.concat([Buffer.from([0x30, 0x82, 0, 1]), session])).der).to.deep.equal(der);
  });

  it('leaves a form that it does not know to the TLSSocket', () => {
    const bytes = Buffer.from([1, 2, 0x30, 0x82]);
    expect(saveSession(bytes)).to.deep.equal({ bytes, der: undefined });
  });
});
