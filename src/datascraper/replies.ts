// Where replies come from outside a crawl.
import type { LookupFunction } from 'node:net';
import { decodeBody, MAX_CONTENT_BYTES } from '../crawl/index.js';
import { HeadReader } from '../http/index.js';
import type { Uri } from '../uri/index.js';
import type { Reply } from './answer.js';

const TIMEOUT_MS = 60_000;

export const replyOfContent = (uri: Uri, content: Buffer): Reply => ({
  uri,
  status: 200,
  contentType: 'text/html',
  content: () => decodeBody(content, false),
});

export async function replyFromWeb(uri: Uri, userAgent: string, lookup?: LookupFunction): Promise<Reply> {
  const { Agent, fetch } = await import('undici');
  const options = {
    dispatcher: lookup && new Agent({ connect: { lookup } }),
    redirect: 'manual',
    headers: { 'User-Agent': userAgent },
    signal: AbortSignal.timeout(TIMEOUT_MS),
  } as const;
  const { status, headers, body } = await fetch(uri.href, options).catch((error: Error) => {
    throw new Error((error.cause as Error | undefined)?.message || error.message);
  });
  const content = await gather(body ?? []);
  const [contentType, location] = [headers.get('content-type') ?? 'unknown', headers.get('location') ?? undefined];
  return { ...replyOfContent(uri, content), status, contentType, location };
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
      if (isTruncated) throw new Error('the reply was cut short');
      return decodeBody(body, isChunked, headers.get('content-encoding'));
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
