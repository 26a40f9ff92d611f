import { setTimeout as sleep } from 'node:timers/promises';
import type { HTTPRequest, ResponseForRequest } from 'puppeteer-core';
import { BACK_OFF, GIVEN_REQUEST, Hop, LinkContext, type CrawlUri } from '../crawl/index.js';
import { BoundedCache } from '../store/index.js';
import { MAX_URI_LENGTH, parseQuietly, type Uri } from '../uri/index.js';
import { asBrowsersWrite } from './as-browsers-write.js';
import { askedRange } from './asked-range.js';
import type { BrowserKind } from './browser-kind.js';
import { deliver, replyOf } from './browser-reply.js';
import { mayLogIn } from './may-log-in.js';

export type ReplyCache = BoundedCache<string, ResponseForRequest>;

export interface CompanionFetcher {
  /** Calls `fetched` while the recording is at hand. */
  fetch(uri: CrawlUri, fetched: () => void): Promise<void>;
}

interface Fetched {
  status?: number;
  reply?: ResponseForRequest;
}

const MAX_REQUESTS = 2000;
const MAX_CACHED_BYTES = 512 * 1024;
/** A player reads its picture and its sound in turns. */
const RANGED_FILES = 4;
const QUIET_MS = 500;
/** The crawler's own hold, and an archive wants whole replies. */
const NOT_FORWARDED = /^(:|host$|connection$|content-length$|cookie$|user-agent$|accept-encoding$|range$|if-|sec-ch-)/i;

/** Answers all requests of one page: the page itself from its visit, and the rest by fetching and archiving it. */
export class PageTraffic {
  readonly #pending = new Set<Promise<void>>();
  readonly #ranged = new BoundedCache<string, Promise<Fetched>>(RANGED_FILES);
  #count = 0;
  #lastActive = Date.now();
  #isOver = false;
  #fault: Error | undefined;

  constructor(
    private readonly page: CrawlUri,
    private readonly fetcher: CompanionFetcher,
    private readonly cache: ReplyCache,
    private readonly browser: BrowserKind,
    private readonly streamMs: number,
  ) {}

  take(request: HTTPRequest): void {
    const work = this.#answer(request)
      // The tab may have gone meanwhile.
      .then((reply) => (reply === 'own' ? request.continue() : reply ? deliver(reply, request) : request.abort()))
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
    const [url, method, headers] = [request.url(), request.method(), request.headers()];
    if (!/^https?:/.test(url)) return /^(data|blob|about):/.test(url) ? 'own' : undefined;
    if ('sec-websocket-version' in headers) return undefined;
    if (++this.#count > MAX_REQUESTS) this.page.visit.annotate('browserTrunc');
    if (this.#isOver || this.#count > MAX_REQUESTS) return undefined;
    const target = parseQuietly(url);
    if (target === undefined) return void this.#noteRefused(request, 'its URL is too long or malformed');
    if (method === 'GET' && asBrowsersWrite(target) === asBrowsersWrite(this.page.uri)) return replyOf(this.page);
    const logsIn = mayLogIn(target.host!, [this.page.uri.href, headers.origin, headers.referer]);
    // A reply may be meant only for the site that asked for it.
    const key = `${target.href} ${logsIn} ${headers.origin ?? ''}`;
    const fetch = () => this.#fetch(request, target, logsIn);
    if (method !== 'GET') return (await fetch()).reply;
    const { range } = headers;
    const known = this.cache.get(key);
    const reply = known ?? (await (range === undefined ? fetch() : this.#fetchOnce(key, fetch))).reply;
    if (!known && reply && servesOtherPages(target.href, reply)) this.cache.set(key, reply);
    return reply && range !== undefined ? askedRange(reply, range) : reply;
  }

  /** Each range would otherwise fetch and archive the whole file again. */
  async #fetchOnce(key: string, fetch: () => Promise<Fetched>): Promise<Fetched> {
    const fetching = this.#ranged.get(key) ?? fetch();
    this.#ranged.set(key, fetching);
    const fetched = await fetching;
    if (fetched.status !== 200) this.#ranged.delete(key);
    return fetched;
  }

  async #fetch(request: HTTPRequest, target: Uri, logsIn: boolean): Promise<Fetched> {
    const [method, headers] = [request.method(), request.headers()];
    const uri = this.page.createLink(target, LinkContext.Embed, Hop.Embed);
    uri.visit.annotate('subresource');
    const hasBody = method !== 'GET' && request.hasPostData();
    const body = hasBody ? await this.#bodyOf(request) : /^(POST|PUT)$/.test(method) ? '' : undefined;
    if (body === null) return {};
    uri.visit.set(GIVEN_REQUEST, {
      method,
      headers: Object.entries(headers).filter(([name]) => !NOT_FORWARDED.test(name)),
      cookies: headers.cookie && Buffer.from(headers.cookie).toString('latin1'),
      logsIn,
      body,
      streamMs: this.streamMs,
    });
    let reply: ResponseForRequest | undefined;
    await this.fetcher.fetch(uri, () => (reply = replyOf(uri))).catch((error: Error) => (this.#fault ??= error));
    // The page cannot wait as the server asks, but a queue can.
    if (method === 'GET' && uri.visit.annotations.includes(BACK_OFF))
      this.page.visit.outlinks.add(this.page.createLink(target, LinkContext.Embed, Hop.Embed));
    return { status: uri.status, reply };
  }

  /** Null if the browser withholds it. Sent without it, the request would ask the site for something else. */
  async #bodyOf(request: HTTPRequest): Promise<string | null> {
    try {
      return (await this.browser.bodyOf(request)).toString('latin1');
    } catch (error) {
      const cause = `the browser does not give its body: ${(error as Error).message.slice(0, 100)}`;
      this.#noteRefused(request, cause);
      return null;
    }
  }

  #noteRefused(request: HTTPRequest, cause: string): void {
    const message = `${request.method()} ${request.url().slice(0, MAX_URI_LENGTH)} was not sent, since ${cause}`;
    this.page.visit.addNonFatalFailure({ name: 'RequestRefused', message });
  }
}

function servesOtherPages(url: string, { status, headers, contentType, body }: ResponseForRequest): boolean {
  if (body.length > MAX_CACHED_BYTES || 'set-cookie' in headers) return false;
  // A browser asks for the icon in every new tab, and many sites give it a wrong type.
  if (url.endsWith('/favicon.ico')) return [200, 404, 410].includes(status);
  return status === 200 && /^(image|font)\/|css|javascript/i.test(contentType);
}
