import { getServers } from 'node:dns';
import { lookup } from 'node:dns/promises';
import { readFileSync } from 'node:fs';
import { isIP } from 'node:net';
import { ValueError } from '../container/index.js';

export interface NameServer {
  address: string;
  port: number;
}

const DNS_PORT = 53;

/** The servers of the property `dns.server`, a list such as `10.0.0.1,[::1]:5353`, or else those of the system. */
export async function nameServers(property = ''): Promise<NameServer[]> {
  const listed = listedNameServers(property);
  return Promise.all((listed.length > 0 ? listed : systemServers().map(parse)).map(locate));
}

/** Those of the property alone. Nothing is looked up, so an address may still be a name. */
export function listedNameServers(property = ''): NameServer[] {
  return (property.match(/[^\s,]+/g) ?? []).map(parse);
}

function systemServers(): string[] {
  let listed: string[];
  try {
    listed = readFileSync('/etc/resolv.conf', 'latin1').match(/(?<=^[ \t]*nameserver[ \t]+)\S+/gm) ?? [];
  } catch {
    listed = getServers();
  }
  return listed.length > 0 ? listed : ['127.0.0.1'];
}

function parse(text: string): NameServer {
  if (isIP(text)) return { address: text, port: DNS_PORT };
  const [, bracketed, plain, digits] = /^(?:\[(.+)\]|([\w.-]+))(?::(\d+))?$/.exec(text) ?? [];
  const [address, port] = [bracketed ?? plain, Number(digits ?? DNS_PORT)];
  if (address !== undefined && port > 0 && port < 65_536) return { address, port };
  throw new ValueError(`The DNS server ${JSON.stringify(text)} must be written as HOST or HOST:PORT.`);
}

async function locate({ address: host, port }: NameServer): Promise<NameServer> {
  const address = await systemAddress(host);
  if (address === undefined) throw new ValueError(`The DNS server ${JSON.stringify(host)} cannot be found.`);
  return { address, port };
}

/** What the operating system makes of a name. Like Java, it prefers IPv4. */
export async function systemAddress(name: string): Promise<string | undefined> {
  const found = await lookup(name, { all: true }).catch(() => []);
  return (found.find(({ family }) => family === 4) ?? found[0])?.address;
}
