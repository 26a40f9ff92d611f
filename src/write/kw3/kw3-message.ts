import { hash } from 'node:crypto';
import type { CrawlUri, Recording } from '../../crawl/index.js';

const BASE32 = 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567';
const BLOCK_BYTES = 4096;

export interface Kw3Options {
  collection: string;
  harvester: string;
  maxContentBytes: number;
}

/** A capture as a MIME message in three parts: facts, the reply's head, and its body. */
export function* kw3Message(uri: CrawlUri, { response, bodyStart }: Recording, options: Kw3Options): Iterable<Buffer> {
  const { visit } = uri;
  const boundary = `KulturArw3_${hash('md5', uri.uri.href)}`;
  const head = response.read(0, bodyStart);
  const length = response.size - bodyStart;
  yield fields({
    'MIME-version': '1.1',
    'Content-Type': `multipart/mixed; boundary=${boundary}`,
    'HTTP-Part': 'ArchiveInfo',
    'HTTP-Collection': options.collection,
    'HTTP-Harvester': options.harvester,
    'HTTP-URL': uri.uri.href,
    'HTTP-IP-Address': visit.host?.address ?? visit.serverAddress,
    'HTTP-Header-Length': bodyStart,
    // Heritrix quirks: the head is digested as text, and the content's "MD5" is the fetcher's digest of any kind.
    'HTTP-Header-MD5': hash('md5', head.toString()),
    'HTTP-Content-Length': length,
    'HTTP-Content-MD5': visit.digest && inHexadecimal(visit.digest),
    'HTTP-Archive-Time': Math.floor(Date.now() / 1000),
    'HTTP-Status-Code': uri.status,
  });
  yield Buffer.from(`--${boundary}\n`);
  yield fields({ 'Content-Type': 'text/plain; charset="US-ascii"', 'HTTP-Part': 'Header' });
  yield head;
  if (length > 0) {
    yield Buffer.from(`--${boundary}\n`);
    yield fields({ 'Content-Type': visit.contentType, 'HTTP-Part': 'Content' });
    yield* response.pieces(bodyStart, bodyStart + keptLength(length, options.maxContentBytes));
  }
  yield Buffer.from(`\n--${boundary}--\n`);
}

function fields(values: Record<string, string | number | undefined>): Buffer {
  const line = ([name, value]: [string, unknown]) => `${name}: ${String(value ?? null).replace(/[\r\n]/g, ' ')}\n`;
  return Buffer.from(`${Object.entries(values).map(line).join('')}\n`);
}

/** Heritrix quirk: it copies whole blocks, and does not count the first. */
function keptLength(length: number, limit: number): number {
  if (limit <= 0) return 0;
  return length - BLOCK_BYTES < limit ? length : Math.ceil(limit / BLOCK_BYTES) * BLOCK_BYTES;
}

function inHexadecimal(digest: string): string {
  const letters = [...digest.slice(digest.lastIndexOf(':') + 1)];
  const bits = letters.map((letter) => BASE32.indexOf(letter).toString(2).padStart(5, '0')).join('');
  return Buffer.from(bits.match(/.{8}/g)?.map((byte) => parseInt(byte, 2)) ?? []).toString('hex');
}
