import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { createServer } from 'node:net';
import packets from 'dns-packet';

const RCODES = { NOERROR: 0, SERVFAIL: 2, NXDOMAIN: 3, REFUSED: 5 };

/**
 * The reply of a zone, which maps a name to `{ answers, rcode, truncated, silent, stalls, question, raw }`.
 * An answer is `[name, ttl, type, data]`.
 */
export function replyTo(message, zone, overUdp = false) {
  const { id, questions } = packets.decode(message);
  const entry = zone[questions[0].name] ?? { rcode: 'NXDOMAIN' };
  if (entry.silent || (entry.stalls && !overUdp)) return undefined;
  if (entry.raw) return Buffer.concat([message.subarray(0, 2), Buffer.from(entry.raw, 'hex')]);
  const cut = entry.truncated && overUdp;
  return packets.encode({
    id,
    type: 'response',
    flags: RCODES[entry.rcode ?? 'NOERROR'] | (cut ? packets.TRUNCATED_RESPONSE : 0),
    questions: [{ ...questions[0], name: entry.question ?? questions[0].name }],
    answers: cut ? [] : (entry.answers ?? []).map(([name, ttl, type, data]) => ({ name, ttl, type, data })),
  });
}

/** Serves a zone over UDP and TCP on one free port of 127.0.0.1. `asked` lists the UDP queries. */
export async function serveDns(zone) {
  const asked = [];
  const tcp = createServer((socket) =>
    socket.once('data', (framed) => {
      const reply = replyTo(framed.subarray(2), zone);
      if (reply) socket.end(Buffer.concat([Buffer.from([reply.length >> 8, reply.length & 255]), reply]));
    }),
  );
  await once(tcp.listen(0, '127.0.0.1'), 'listening');
  const { port } = tcp.address();
  const udp = createSocket('udp4').on('message', (message, peer) => {
    asked.push({ name: packets.decode(message).questions[0].name, message, port: peer.port });
    const reply = replyTo(message, zone, true);
    if (reply) udp.send(reply, peer.port, peer.address);
  });
  await once(udp.bind(port, '127.0.0.1'), 'listening');
  return { address: '127.0.0.1', port, asked, tcp, close: () => [udp, tcp].forEach((server) => server.close()) };
}
