/** The address records of one name. As in dnsjava, they are distinct and share the lowest TTL. */
export interface AddressSet {
  /** The end of any chain of aliases, without the final dot. */
  name: string;
  ttl: number;
  addresses: string[];
}

/** The records as lines of a zone file, aligned as dnsjava does it. */
export function zoneText({ name, ttl, addresses }: AddressSet): string {
  const owner = `${name.replace(/[^!-~]+|["();\\@$]/g, escape)}.`;
  const tabs = owner.length < 8 ? '\t\t\t' : owner.length < 16 ? '\t\t' : '\t';
  return addresses
    .map((address) => `${owner}${tabs}${ttl}\tIN\t${address.includes(':') ? 'AAAA' : 'A'}\t${address}\n`)
    .join('');
}

function escape(text: string): string {
  if (/[!-~]/.test(text)) return `\\${text}`;
  return [...Buffer.from(text)].map((byte) => `\\${String(byte).padStart(3, '0')}`).join('');
}
