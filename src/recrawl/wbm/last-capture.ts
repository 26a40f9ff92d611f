/** The fields that are read lie well within this many characters. */
const MAX_LINE_LENGTH = 64 * 1024;

export interface Capture {
  time: number;
  /** In Base32, without a scheme. */
  digest: string | undefined;
}

/** The capture on the last line of a CDX listing: `key timestamp url type status digest …`. */
export async function lastCapture(listing: AsyncIterable<Buffer>): Promise<Capture | undefined> {
  let [timestamp, digest, pending] = ['', '', ''];
  const take = (line: string): void => {
    const fields = line.split(' ', 7);
    if (fields.length > 1) timestamp = fields.length > 2 ? fields[1]! : '';
    // Heritrix quirk: a digest that ends its line is not read.
    if (fields.length > 5) digest = fields.length > 6 ? fields[5]! : '';
  };
  for await (const bytes of listing) {
    const lines = (pending + bytes.toString('latin1')).split('\n');
    pending = lines.pop()!.slice(0, MAX_LINE_LENGTH);
    lines.forEach(take);
  }
  take(pending);
  const parts = /^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)$/.exec(timestamp)?.slice(1).map(Number);
  if (parts === undefined) return undefined;
  const [year, month, ...rest] = parts;
  return { time: Date.UTC(year!, month! - 1, ...rest), digest: /^[A-Z\d]{32}$/.test(digest) ? digest : undefined };
}
