import { iconv } from '../../libraries/index.js';

/** Java's names for encodings that iconv-lite knows by another. */
function codecName(label: string): string {
  return label
    .trim()
    .replace(/^x-/i, '')
    .replace(/^ms(?=9\d\d$)/i, 'cp');
}

export function isUtf8Label(label: string): boolean {
  return /^utf-?8$/i.test(label.trim());
}

export function isKnownEncoding(label: string): boolean {
  return isUtf8Label(label) || (!/^(base64|hex|binary)$/i.test(label) && iconv().encodingExists(codecName(label)));
}

export interface StreamDecoder {
  write(bytes: Buffer): string;
  end(): string | undefined;
}

/** Bytes that the encoding does not have become U+FFFD. */
export function decoderFor(label: string): StreamDecoder {
  const codecs = iconv();
  return codecs.getDecoder(codecName(label) as Parameters<typeof codecs.getDecoder>[0]);
}

/** The Unicode encoding that the start of a file shows, by its byte order mark or by where its zero bytes are. */
export function sniffUnicode(head: Buffer): { encoding: string; markLength: number } | undefined {
  const start = head.toString('hex', 0, 4);
  if (start.startsWith('efbbbf')) return { encoding: 'UTF-8', markLength: 3 };
  if (start === 'fffe0000') return { encoding: 'UTF-32LE', markLength: 4 };
  if (start === '0000feff') return { encoding: 'UTF-32BE', markLength: 4 };
  if (start.startsWith('fffe')) return { encoding: 'UTF-16LE', markLength: 2 };
  if (start.startsWith('feff')) return { encoding: 'UTF-16BE', markLength: 2 };
  const length = Math.min(head.length, 4096);
  let [even, odd] = [0, 0];
  for (let i = 0; i < length; i++) {
    if (head[i] !== 0) continue;
    if (i % 2 === 0) even++;
    else odd++;
  }
  if (Math.max(even, odd) * 16 < length || Math.max(even, odd) <= 4 * Math.min(even, odd)) return undefined;
  return { encoding: odd > even ? 'UTF-16LE' : 'UTF-16BE', markLength: 0 };
}
