import { decodeBody, MAX_CONTENT_BYTES } from '../crawl/index.js';

type Headers = Pick<ReadonlyMap<string, string>, 'get'> | undefined;

export const CUT_SHORT = 'the reply was cut short';

/** A page's content. Throws if any of it is missing, since half a list of records would look like a whole one. */
export function wholeContent(body: Buffer, isChunked: boolean, headers: Headers): Buffer {
  const [, first = '0', last, total] = /^\s*bytes (\d+)-(\d+)\/(\d+)/i.exec(headers?.get('content-range') ?? '') ?? [];
  const isPart = Number(first) > 0 || Number(last) + 1 < Number(total);
  const isShort =
    !isChunked && body.length <= MAX_CONTENT_BYTES && body.length < Number(headers?.get('content-length'));
  if (isPart || isShort) throw new Error(CUT_SHORT);
  return decodeBody(body, isChunked, headers?.get('content-encoding'), true);
}
