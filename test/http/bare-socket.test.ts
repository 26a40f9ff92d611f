import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { BareSocket } from '../../src/http/bare-socket.js';
import { Connection } from '../../src/http/index.js';
import { loadTcpBinding } from '../../src/http/tcp-binding.js';
import { closeServers, listen } from '../fetch/loopback.js';

/** `ended` gives all that was read, or the error. */
function open(port, connected) {
  const connection = new Connection();
  const socket = new BareSocket(connection);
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
    expect(loadTcpBinding('20.19.0')).to.have.property('newHandle');
    for (const address of ['::1', '999.0.0.1', '010.0.0.1']) expect(BareSocket.canReach(address, 80)).to.equal(false);
    expect(BareSocket.canReach('127.0.0.1', 65_536)).to.equal(false);
    expect(loadTcpBinding('26.0.0')).to.equal(undefined);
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
