import { setTimeout as sleep } from 'node:timers/promises';
import type { HTTPRequest, ResponseForRequest } from 'puppeteer-core';
import {
  decodeBody,
  GIVEN_REQUEST,
  Hop,
  LinkContext,
  MAX_CONTENT_BYTES,
  setRequestHeaders,
  type CrawlUri,
} from '../crawl/index.js';
import { parseQuietly } from '../extract/index.js';
import { HeadReader, MAX_HEAD_BYTES } from '../http/index.js';
import type { BoundedCache } from '../store/index.js';

export type ReplyCache = BoundedCache<string, ResponseForRequest>;

export interface CompanionFetcher {
  /** Calls `fetched` while the recording is at hand. */
  fetch(uri: CrawlUri, fetched: () => void): Promise<void>;
}

const MAX_REQUESTS = 2000;
const MAX_CACHED_BYTES = 512 * 1024;
const QUIET_MS = 500;
/** The crawler's own hold, and an archive wants whole replies. */
const NOT_FORWARDED = /^(:|host$|connection$|content-length$|user-agent$|accept-encoding$|range$|if-|sec-ch-)/i;
const NOT_RETURNED = /^(content-(length|encoding)|transfer-encoding|connection)$/;

/** Answers all requests of one page: the page itself from its visit, and the rest by fetching and archiving it. */
export class PageTraffic {
  readonly #pending = new Set<Promise<void>>();
  #count = 0;
  #lastActive = Date.now();
  #isOver = false;
  #fault: Error | undefined;

  constructor(
    private readonly page: CrawlUri,
    private readonly fetcher: CompanionFetcher,
    private readonly cache: ReplyCache,
  ) {}

  take(request: HTTPRequest): void {
    const work = this.#answer(request)
      // The tab may have gone meanwhile.
      .then((reply) => (reply === 'own' ? request.continue() : reply ? request.respond(reply) : request.abort()))
      .catch(() => {})
      .finally(() => (this.#pending.delete(work), (this.#lastActive = Date.now())));
    this.#pending.add(work);
  }

  async quiet(limitMs: number): Promise<void> {
    const end = (this.#lastActive = Date.now()) + limitMs;
    while (Date.now() < end && !this.#isOver && (this.#pending.size > 0 || Date.now() - this.#lastActive < QUIET_MS))
      await sleep(50);
  }

  /** Refuses further requests, and waits for those under way. It throws what one of them threw, such as a full disk. */
  async end(): Promise<void> {
    this.#isOver = true;
    await Promise.all(this.#pending);
    if (this.#fault) throw this.#fault;
  }

  async #answer(request: HTTPRequest): Promise<ResponseForRequest | 'own' | undefined> {
    const [url, method] = [request.url(), request.method()];
    if (!/^https?:/.test(url)) return /^(data|blob|about):/.test(url) ? 'own' : undefined;
    if (++this.#count > MAX_REQUESTS) this.page.visit.annotate('browserTrunc');
    const target = this.#isOver || this.#count > MAX_REQUESTS ? undefined : parseQuietly(url);
    if (target === undefined) return undefined;
    if (method === 'GET' && target.equals(this.page.uri)) return replyOf(this.page);
    const known = method === 'GET' ? this.cache.get(target.href) : undefined;
    if (known) return known;

    const uri = this.page.createLink(target, LinkContext.Embed, Hop.Embed);
    uri.visit.annotate('subresource');
    setRequestHeaders(
      uri,
      Object.entries(request.headers()).filter(([name]) => !NOT_FORWARDED.test(name)),
    );
    if (method !== 'GET') uri.visit.set(GIVEN_REQUEST, { method, body: await bodyOf(request) });
    let reply: ResponseForRequest | undefined;
    await this.fetcher.fetch(uri, () => (reply = replyOf(uri))).catch((error: Error) => (this.#fault ??= error));
    const isShared =
      method === 'GET' &&
      reply?.status === 200 &&
      reply.body.length <= MAX_CACHED_BYTES &&
      !('set-cookie' in reply.headers);
    if (isShared && isStatic(reply!.contentType)) this.cache.set(target.href, reply!);
    return reply;
  }
}

const isStatic = (contentType: string): boolean => /^(image|font)\/|css|javascript/i.test(contentType);

async function bodyOf(request: HTTPRequest): Promise<string | undefined> {
  const text = request.hasPostData() ? await request.fetchPostData().catch(() => undefined) : undefined;
  return text === undefined && request.method() !== 'POST' ? undefined : Buffer.from(text ?? '').toString('latin1');
}

/** Nothing if there is no reply, or if its body is broken or too long for memory. */
function replyOf({ status, visit: { recording, contentType } }: CrawlUri): ResponseForRequest | undefined {
  if (status < 200 || recording === undefined) return undefined;
  const { response, bodyStart, chunked } = recording;
  try {
    const reader = new HeadReader();
    reader.read(response.read(0, Math.min(bodyStart, MAX_HEAD_BYTES)));
    const head = reader.head!;
    const names = [...head.headers.keys()].filter((name) => !NOT_RETURNED.test(name));
    const raw = response.read(bodyStart, bodyStart + MAX_CONTENT_BYTES + 1);
    const body = raw.length === 0 ? raw : decodeBody(raw, chunked, head.headers.get('content-encoding'));
    return {
      status,
      headers: Object.fromEntries(names.map((name) => [name, head.all(name)])),
      contentType: contentType === 'unknown' ? '' : contentType,
      body,
    };
  } catch {
    return undefined;
  }
}
