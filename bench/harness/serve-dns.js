import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import packet from 'dns-packet';

const NXDOMAIN = 3;

/** Answers 127.0.0.1 for every name under `.test`. No other name exists. */
export async function serveDns() {
  const socket = createSocket({ type: 'udp4', recvBufferSize: 4 << 20 });
  socket.on('message', (query, { port, address }) => {
    const reply = replyTo(query);
    if (reply) socket.send(reply, port, address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  return { address: `127.0.0.1:${socket.address().port}`, stop: () => socket.close() };
}

function replyTo(query) {
  try {
    const { id, questions } = packet.decode(query);
    const [{ name, type }] = questions;
    const exists = /\.test$/i.test(name);
    const flags = packet.RECURSION_DESIRED | packet.RECURSION_AVAILABLE | (exists ? 0 : NXDOMAIN);
    const answers = exists && type === 'A' ? [{ name, type, ttl: 86_400, data: '127.0.0.1' }] : [];
    return packet.encode({ type: 'response', id, flags, questions, answers });
  } catch {
    return undefined;
  }
}
