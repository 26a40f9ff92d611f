import { createReadStream } from 'node:fs';
import { ByteReader } from './byte-reader.js';
import { type Faults, inflateMember } from './inflate-member.js';
import { WarcError } from './warc-error.js';
import type { Header } from './warc-record.js';

const MAX_HEAD_BYTES = 1024 * 1024;

export interface StoredRecord {
  /** Where the record, or the gzip member that holds it, starts in the file. */
  readonly offset: number;
  readonly version: string;
  readonly headers: readonly Header[];
  /** The first header of this name, in any case. */
  header(name: string): string | undefined;
  /** Readable until the next record is asked for. What is left unread is skipped. */
  block(): AsyncIterable<Buffer>;
}

/**
 * Streams the records of a WARC file, compressed or not, in bounded memory. Any damage throws a `WarcError`.
 * A record is known to be whole once its block has been read to the end, or the next has been asked for.
 * `start` is the offset of a record.
 */
export async function* readWarc(path: string, start = 0): AsyncGenerator<StoredRecord, void> {
  const stream = createReadStream(path, { start, highWaterMark: 256 * 1024 });
  const file = new ByteReader(stream[Symbol.asyncIterator]());
  file.position = start;
  try {
    const compressed = (await file.peek())[0] === 0x1f;
    while ((await file.peek()).length > 0) {
      const offset = file.position;
      const faults: Faults = {
        torn: () => new WarcError('WARC_TORN', path, offset, 'is cut short by the end of the file'),
        malformed: (fault) => new WarcError('WARC_MALFORMED', path, offset, fault),
      };
      if (!compressed) {
        yield* readRecord(file, offset, faults);
        continue;
      }
      const member = new ByteReader(inflateMember(file, faults));
      const withinMember = { ...faults, torn: () => faults.malformed('is longer than its gzip member') };
      while ((await member.peek()).length > 0) yield* readRecord(member, offset, withinMember, true);
    }
  } finally {
    stream.destroy();
  }
}

async function* readRecord(
  input: ByteReader,
  offset: number,
  faults: Faults,
  hasChecksum = false,
): AsyncGenerator<StoredRecord, void> {
  const { version, headers } = await readHead(input, faults);
  const header = (name: string) => headers.find(([other]) => other.toLowerCase() === name.toLowerCase())?.[1];
  for (const name of ['WARC-Type', 'WARC-Record-ID', 'WARC-Date', 'Content-Length']) {
    if (header(name) === undefined) throw faults.malformed(`has no ${name} header`);
  }
  if (!/^\d{1,15}$/.test(header('Content-Length')!)) throw faults.malformed('has a Content-Length that is no number');

  const end = input.position + Number(header('Content-Length'));
  async function* block(): AsyncGenerator<Buffer, void> {
    while (input.position < end) {
      if ((await input.peek()).length === 0) throw faults.torn();
      yield input.take(end - input.position);
    }
    if (input.position > end) return;
    const ending = (await input.read(4)).toString('latin1');
    if (!'\r\n\r\n'.startsWith(ending)) throw faults.malformed('does not end where its Content-Length says');
    if (ending.length < 4) throw faults.torn();
    // Reaching the end of the member checks it.
    if (hasChecksum) await input.peek();
  }
  yield { offset, version, headers, header, block };
  for (const unread = block(); !(await unread.next()).done;);
}

async function readHead(input: ByteReader, faults: Faults): Promise<{ version: string; headers: Header[] }> {
  const first = await input.line(10);
  const version = ['1.0', '1.1', '0.17', '0.18'].find((known) => `WARC/${known}\r\n`.startsWith(first));
  if (version === undefined) throw faults.malformed('does not start with a WARC version line');
  if (!first.endsWith('\n') && (await input.line(1)) !== '\n') throw faults.torn();

  const limit = input.position + MAX_HEAD_BYTES;
  const headers: [string, string][] = [];
  for (;;) {
    const line = await input.line(limit - input.position);
    if (line === '\r\n') return { version, headers };
    if (input.position >= limit) throw faults.malformed('has more than 1 MiB of headers');
    if (!line.endsWith('\n')) throw faults.torn();
    if (!line.endsWith('\r\n')) throw faults.malformed('has a header line that does not end in CRLF');
    const previous = headers.at(-1);
    const name = /^[!-9;-~]+(?=:)/.exec(line)?.[0];
    if (name !== undefined) headers.push([name, line.slice(name.length + 1).trim()]);
    else if (previous && /^[ \t]/.test(line)) previous[1] += `${previous[1] && ' '}${line.trim()}`;
    else throw faults.malformed('has a header line without a name');
  }
}
