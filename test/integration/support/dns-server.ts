import { createSocket } from 'node:dgram';
import { once } from 'node:events';
import { decode, encode } from 'dns-packet';
import { afterTest } from './fixtures.js';

const NO_SUCH_NAME = 3;

type Address = string | undefined;

export interface DnsServer {
  /** The argument that makes the crawler ask this server. */
  flag: string;
  asked: string[];
}

/** By default every name under `.test` is 127.0.0.1, and no other name exists. */
export async function startDns(
  addressOf = (name: string): Address | Promise<Address> => (name.endsWith('.test') ? '127.0.0.1' : undefined),
): Promise<DnsServer> {
  const asked: string[] = [];
  const socket = createSocket('udp4').on('message', async (message, peer) => {
    const { id, questions = [] } = decode(message);
    const { name, type } = questions[0]!;
    asked.push(name);
    const data = await addressOf(name);
    const answers = data && type === (data.includes(':') ? 'AAAA' : 'A') ? [{ type, name, ttl: 3600, data }] : [];
    const reply = encode({ type: 'response', id, flags: data ? 0 : NO_SUCH_NAME, questions, answers });
    socket.send(reply, peer.port, peer.address);
  });
  await once(socket.bind(0, '127.0.0.1'), 'listening');
  afterTest(() => socket.close());
  return { flag: `-Ddns.server=127.0.0.1:${socket.address().port}`, asked };
}
