import type { Answer } from 'dns-packet';
import { dnsPacket } from '../../libraries/index.js';

export type AddressType = 'A' | 'AAAA';

/** Asks for the addresses of a name, which has no final dot. It rejects if no usable reply comes in time. */
export interface DnsTransport {
  ask(name: string, type?: AddressType): Promise<Answer[]>;
  close(): void | Promise<void>;
}

export const HEADER_BYTES = 12;
const TYPE_AAAA = 28;
const NO_ERROR = 0;
const NO_SUCH_NAME = 3;
/** The header's last count is 1: the EDNS record that ends every query. */
const QUERY_HEAD = Buffer.from([0, 0, 1, 0, 0, 1, 0, 0, 0, 0, 0, 1]);
/** The root label, type A, class IN, and an EDNS record that offers 1,280 bytes. */
const QUERY_TAIL = Buffer.from([0, 0, 1, 0, 1, 0, 0, 41, 5, 0, 0, 0, 0, 0, 0, 0]);

/** Whether a name fits into a query. */
export function isDnsName(name: string): boolean {
  return Buffer.byteLength(name) <= 253 && name.split('.').every((label) => label && Buffer.byteLength(label) < 64);
}

export function encodeQuery(name: string, id: number, type: AddressType = 'A'): Buffer {
  const query = Buffer.allocUnsafe(HEADER_BYTES + 1 + Buffer.byteLength(name) + QUERY_TAIL.length);
  query.set(QUERY_HEAD);
  query.writeUInt16BE(id);
  let at = HEADER_BYTES;
  for (const label of name.split('.')) {
    query[at] = query.write(label, at + 1);
    at += query[at]! + 1;
  }
  query.set(QUERY_TAIL, at);
  if (type === 'AAAA') query[at + 2] = TYPE_AAAA;
  return query;
}

export function isTruncated(message: Buffer): boolean {
  return (message[2]! & 2) !== 0;
}

/** The answers, or none if the server failed. Throws if the message is malformed or about another question. */
export function decodeReply(message: Buffer, name: string, asked: AddressType = 'A'): Answer[] {
  const { type, flags = 0, questions: [question] = [], answers = [] } = dnsPacket().decode(message);
  if (type !== 'response' || question?.type !== asked || question.class !== 'IN' || !sameName(question.name, name)) {
    throw new Error(`the DNS reply is not about ${name}`);
  }
  const code = flags & 15;
  return code === NO_ERROR || code === NO_SUCH_NAME ? answers : [];
}

export function sameName(one: string, other: string): boolean {
  return one === other || one.toLowerCase() === other.toLowerCase();
}
