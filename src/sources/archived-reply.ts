import { readWarc } from '../warc/index.js';
import { SourceError } from './source-error.js';

export interface RecordPlace {
  path: string;
  offset: number;
  /** One gzip member may hold several records. */
  id: string;
  /** The part of its block that is meant, if not all. */
  start?: number;
  end?: number;
}

/** Where the bytes of an HTTP reply lie. For a revisit, its head and the original's body are two parts. */
export interface ArchivedReply {
  parts: RecordPlace[];
  /** The WARC-Truncated header. */
  truncated?: string;
  address?: string;
}

export async function* bytesOfReply({ parts }: ArchivedReply): AsyncGenerator<Buffer, void> {
  for (const part of parts) yield* bytesAt(part);
}

async function* bytesAt({ path, offset, id, start = 0, end = Infinity }: RecordPlace): AsyncGenerator<Buffer, void> {
  for await (const record of readWarc(path, offset)) {
    if (record.offset !== offset) break;
    if (record.header('WARC-Record-ID') !== id) continue;
    let at = 0;
    for await (const piece of record.block()) {
      const wanted = piece.subarray(Math.max(0, start - at), Math.max(0, end - at));
      at += piece.length;
      if (wanted.length > 0) yield wanted;
    }
    return;
  }
  throw new SourceError(`${path} has changed since it was indexed.`);
}
