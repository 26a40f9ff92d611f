import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { expect } from 'chai';
import { javaAddress } from '../../../src/fetch/dns/java-address.js';
import { nameServers } from '../../../src/crawl/index.js';
import { ServerPool } from '../../../src/fetch/dns/server-pool.js';
import { replyTo, serveDns } from './dns-server.js';

const ZONE = { 'a.test': { answers: [['a.test', 60, 'A', '192.0.2.1']] } };
const SILENT = { 'a.test': { silent: true } };
const failureOf = (promise) =>
  promise.then(
    () => 'no failure',
    (error) => error.message,
  );

describe('ServerPool', () => {
  const open = [];
  const kept = (thing) => (open.push(thing), thing);
  const serve = async (zone) => kept(await serveDns(zone));
  afterEach(() => open.splice(0).forEach((thing) => thing.close()));

  it('sends the query that dnsjava sends', async () => {
    const server = await serve(ZONE);
    await kept(new ServerPool([server])).ask('a.test');
    expect(server.asked[0].message.toString('hex', 2)).to.equal(
      '010000010000000000010161047465737400000100010000290500000000000000',
    );
  });

  it('gives up on a silent server after three attempts, or at the deadline', async () => {
    for (const [timeouts, attempts] of [
      [{ attemptMs: 30, queryMs: 9000 }, 3],
      [{ attemptMs: 9000, queryMs: 50 }, 1],
    ]) {
      const server = await serve(SILENT);
      expect(await failureOf(kept(new ServerPool([server], timeouts)).ask('a.test'))).to.include(
        'no DNS server answered',
      );
      expect(server.asked).to.have.length(attempts);
    }
  });

  it('turns to the next server, and then stays with it', async () => {
    const [silent, working] = [await serve(SILENT), await serve(ZONE)];
    const pool = kept(new ServerPool([silent, working], { attemptMs: 300, queryMs: 9000 }));
    await pool.ask('a.test');
    await pool.ask('a.test');
    expect([silent.asked.length, working.asked.length]).to.eql([1, 2]);
  });

  it('does not wait for a server that has stopped', async () => {
    const [stopped, working] = [await serveDns(ZONE), await serve(ZONE)];
    stopped.close();
    const pool = kept(new ServerPool([stopped, working], { attemptMs: 60_000, queryMs: 60_000 }));
    const replies = await Promise.all([1, 2, 3, 4].map(() => pool.ask('a.test')));
    expect(replies.map((answers) => answers.length)).to.eql([1, 1, 1, 1]);
  });

  it('takes a reply that came while the thread was busy', async () => {
    const stall = () => Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, 400);
    const socket = kept(createSocket('udp4'));
    socket.on('message', (query, { port }) =>
      socket.send(replyTo(query, ZONE), port, '127.0.0.1', () => setImmediate(stall)),
    );
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    const pool = kept(new ServerPool([socket.address()], { attemptMs: 300, queryMs: 300 }));
    expect(await pool.ask('a.test')).to.have.length(1);
  });

  it('has room for the longest replies to all queries of a socket', async () => {
    const answers = Array.from({ length: 56 }, (_, i) => ['a.test', 60, 'A', `192.0.2.${i}`]);
    const [socket, asked] = [kept(createSocket('udp4')), []];
    socket.on('message', (query, { port }) => {
      if (asked.push(query) !== 100) return;
      for (const each of asked) socket.send(replyTo(each, { 'a.test': { answers } }), port, '127.0.0.1');
    });
    await once(socket.bind(0, '127.0.0.1'), 'listening');
    const pool = kept(new ServerPool([socket.address()], { attemptMs: 1500, queryMs: 1500 }));
    const replies = await Promise.all(Array.from({ length: 100 }, () => pool.ask('a.test').catch(() => [])));
    expect(replies.filter(({ length }) => length === 56)).to.have.length(100);
  });

  it('ends the queries of all its sockets when it is closed', async () => {
    const pool = new ServerPool([await serve(SILENT)], { attemptMs: 600_000, queryMs: 600_000 });
    const failures = Array.from({ length: 150 }, () => failureOf(pool.ask('a.test')));
    pool.close();
    expect(new Set(await Promise.all(failures))).to.eql(new Set(['no DNS server answered for a.test']));
  });

  it('ends a query over TCP at its deadline, and when it is closed', async () => {
    const server = await serve({ 'a.test': { truncated: true, stalls: true } });
    const hasty = kept(new ServerPool([server], { attemptMs: 9000, queryMs: 100 }));
    expect(await failureOf(hasty.ask('a.test'))).to.include('no DNS server answered');

    const pool = new ServerPool([server], { attemptMs: 600_000, queryMs: 600_000 });
    const failure = failureOf(pool.ask('a.test'));
    await once(server.tcp, 'connection');
    pool.close();
    expect(await failure).to.include('no DNS server answered');
  });

  it('keeps concurrent queries apart, and renews its socket', async () => {
    const names = Array.from({ length: 250 }, (_, i) => `h${i}.test`);
    const server = await serve(
      Object.fromEntries(names.map((name) => [name, { answers: [[name, 1, 'A', '192.0.2.1']] }])),
    );
    const pool = kept(new ServerPool([server]));
    for (let at = 0; at < names.length; at += 70) {
      const batch = names.slice(at, at + 70);
      const replies = await Promise.all(batch.map((name) => pool.ask(name)));
      expect(replies.map((answers) => answers[0].name)).to.eql(batch);
    }
    expect(new Set(server.asked.map(({ port }) => port)).size).to.be.within(2, 3);
  });
});

describe('name servers', () => {
  it('reads dns.server', async () => {
    expect(await nameServers('127.0.0.2, [::1]:5353,::1,127.0.0.1:54')).to.eql([
      { address: '127.0.0.2', port: 53 },
      { address: '::1', port: 5353 },
      { address: '::1', port: 53 },
      { address: '127.0.0.1', port: 54 },
    ]);
    expect(await failureOf(nameServers('127.0.0.1:99999'))).to.include('"127.0.0.1:99999" must be written');
  });

  it('prints addresses as Java does', () => {
    const printed = ['::1', '2001:DB8::', '127.0.0.1'].map(javaAddress);
    expect(printed).to.eql(['0:0:0:0:0:0:0:1', '2001:db8:0:0:0:0:0:0', '127.0.0.1']);
  });
});
