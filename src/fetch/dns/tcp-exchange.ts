import { randomInt } from 'node:crypto';
import { connect } from 'node:net';
import type { NameServer } from '../../crawl/index.js';
import { encodeQuery, type AddressType } from './dns-message.js';

/** One query on a connection of its own. Each message follows its length in two bytes. */
export async function tcpExchange(
  { address, port }: NameServer,
  name: string,
  signal: AbortSignal,
  type?: AddressType,
): Promise<Buffer> {
  const query = encodeQuery(name, randomInt(65_536), type);
  const socket = connect({ host: address, port, signal });
  socket.write(Buffer.concat([Buffer.from([query.length >> 8, query.length & 255]), query]));
  let received = Buffer.alloc(0);
  for await (const piece of socket) {
    received = Buffer.concat([received, piece as Buffer]);
    const end = received.length < 2 ? Infinity : 2 + received.readUInt16BE();
    if (received.length >= end) return received.subarray(2, end);
  }
  throw new Error('the DNS server closed the connection');
}
