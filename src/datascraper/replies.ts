// Where replies come from outside a crawl.
import type { LookupFunction } from 'node:net';
import { decodeBody, MAX_CONTENT_BYTES } from '../crawl/index.js';
import { HeadReader } from '../http/index.js';
import type { Uri } from '../uri/index.js';
import type { Reply } from './answer.js';
import { CUT_SHORT, wholeContent } from './whole-content.js';

const TIMEOUT_MS = 60_000;

export const replyOfContent = (uri: Uri, content: Buffer): Reply => ({
  uri,
  status: 200,
  contentType: 'text/html',
  content: () => decodeBody(content, false),
});

export async function replyFromWeb(uri: Uri, userAgent: string, lookup?: LookupFunction): Promise<Reply> {
  // Unlike `fetch`, `request` leaves the body compressed, so that a cut one shows.
  const { Agent, request } = await import('undici');
  const {
    statusCode: status,
    headers: fields,
    body,
  } = await request(uri.href, {
    dispatcher: lookup && new Agent({ connect: { lookup } }),
    headers: { 'User-Agent': userAgent, Accept: '*/*' },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  }).catch((error: NodeJS.ErrnoException) => {
    throw new Error(error.message || error.code);
  });
  const headers = new Map(Object.entries(fields).map(([name, values]) => [name, [values].flat().at(-1)!]));
  headers.set('content-encoding', String(fields['content-encoding'] ?? ''));
  const bytes = await gather(body);
  const [contentType, location] = [headers.get('content-type') ?? 'unknown', headers.get('location')];
  return { uri, status, contentType, location, content: () => wholeContent(bytes, false, headers) };
}

/** From the bytes of an HTTP reply. The body is read only if `isWanted` says so on seeing the head. */
export async function replyOfBytes(
  uri: Uri,
  bytes: AsyncIterable<Buffer>,
  isTruncated: boolean,
  isWanted: (reply: Reply) => boolean,
): Promise<Reply> {
  const reader = new HeadReader();
  const replyWith = (body: Buffer): Reply => {
    const { status, headers, isChunked } = reader.head!;
    const content = (): Buffer => {
      if (isTruncated) throw new Error(CUT_SHORT);
      return wholeContent(body, isChunked, headers);
    };
    return {
      uri,
      status,
      contentType: headers.get('content-type') ?? 'unknown',
      location: headers.get('location'),
      content,
    };
  };
  async function* afterHead(): AsyncGenerator<Buffer, void> {
    for await (const piece of bytes) {
      const hadHead = reader.head !== undefined;
      const used = reader.read(piece);
      if (!hadHead && reader.head !== undefined && !isWanted(replyWith(piece))) return;
      yield piece.subarray(used);
    }
  }
  const body = await gather(afterHead());
  if (reader.head === undefined) reader.end(uri.href);
  return replyWith(body);
}

/** Stops just past the limit, which `decodeBody` then reports. */
async function gather(source: AsyncIterable<Uint8Array> | Iterable<Uint8Array>): Promise<Buffer> {
  const pieces: Uint8Array[] = [];
  let length = 0;
  for await (const piece of source) {
    pieces.push(piece);
    if ((length += piece.length) > MAX_CONTENT_BYTES) break;
  }
  return Buffer.concat(pieces);
}
