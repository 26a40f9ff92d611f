import { hash } from 'node:crypto';
import { file, optional, resultPath, setting, type Report } from '../../container/index.js';
import {
  Attachment,
  Effect,
  Query,
  replaceFile,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
} from '../../crawl/index.js';
import { BoundedCache, type Table } from '../../store/index.js';
import { Uri } from '../../uri/index.js';
import { cookiePathOf } from '../http/request-target.js';
import { COOKIE_FILE_HEAD, cookieLine, readCookieFile } from './cookie-file.js';
import { cookieHeader } from './cookie-header.js';
import { enclosingDomains, isExpired, type Cookie } from './cookie.js';
import { readSetCookie } from './read-set-cookie.js';

export const MAX_COOKIES = 50;

const isSame = (a: Cookie, b: Cookie): boolean => a.name === b.name && a.path === b.path;

/** The crawl's cookies. Main owns them: a dispatch carries the finished header, and an outcome the new cookies. */
export abstract class CookieStore implements LifeCycle {
  readonly cookiesLoadFile = setting(optional(file), null, 'A cookies.txt file to read when the crawl starts.');
  readonly cookiesSaveFile = setting(optional(resultPath), null, 'A cookies.txt file to write when the crawl ends.');
  beanName = '';

  readonly header = new Attachment<string>(({ uri }) => this.#headerFor(uri));
  /** For a URI that was not dispatched. */
  readonly headerQuery = new Query((href: string) => this.#headerFor(Uri.parse(href)));
  readonly arrivals = new Effect<Cookie[]>((cookies) => {
    for (const cookie of cookies) this.#add({ ...cookie, serial: this.totals.arrived++ });
  });

  protected totals = { held: 0, arrived: 0 };
  #main!: MainContext;
  #loaded = { digest: '' };
  /** By domain and a semicolon, which gives Heritrix's order. */
  #table!: Table<Cookie[]>;
  /** The table would ask the store each time about a domain that has no record. */
  readonly #bareDomains = new BoundedCache<string, true>(20_000);

  checkBeforeLaunch(report: Report): void {
    const source = this.cookiesLoadFile.value;
    if (source === undefined) return;
    const onFault = (fault: string, isFatal: boolean): void => {
      if (isFatal) report(`${source.describe()}: ${fault}`, 'cookiesLoadFile');
    };
    Array.from(readCookieFile(source.lines(), onFault), () => undefined);
  }

  reviewInputs(warn: (message: string) => void): void {
    const source = this.cookiesLoadFile.value;
    if (source === undefined) return;
    const onFault = (fault: string, isFatal: boolean): void => {
      if (!isFatal) warn(`${source.describe()}: ${fault}`);
    };
    Array.from(readCookieFile(source.lines(), onFault), () => undefined);
  }

  startOnMain(main: MainContext): void {
    this.#main = main;
    this.#table = main.state.table(`cookies ${this.beanName}`);
    this.totals = main.state.keep(`cookie totals ${this.beanName}`, this.totals);
    const source = this.cookiesLoadFile.value;
    const digest = this.#digestOfFile();
    this.#loaded = main.state.keep(`cookie file ${this.beanName}`, { digest });
    // The cookies of a continued launch are newer than the file's, unless that has been edited.
    const isLoaded = main.resumed && this.#loaded.digest === digest;
    this.#loaded.digest = digest;
    if (source === undefined || isLoaded) return;
    const warn = (fault: string): void => main.log('WARNING', `${source.describe()}: ${fault}`);
    if (!source.exists) warn('there is no such file, so no cookies are loaded');
    for (const cookie of readCookieFile(source.lines(), warn)) {
      // The file's format cannot say that subdomains get a cookie, nor when it came.
      const held = this.#heldBy(cookie.domain).find((other) => isSame(cookie, other));
      this.#add({ ...held, ...cookie });
    }
  }

  async stopOnMain(): Promise<void> {
    const target = this.cookiesSaveFile.value?.resolve();
    if (target === undefined) return;
    try {
      await replaceFile(target, () => this.#fileText());
      // Saving is no edit.
      if (this.cookiesLoadFile.value?.resolve() === target) this.#loaded.digest = this.#digestOfFile();
    } catch (error) {
      this.#main.log('SEVERE', `The cookies could not be saved to ${target}: ${(error as Error).message}`);
    }
  }

  /** On a worker: takes the Set-Cookie headers of a reply. */
  receive(uri: CrawlUri, headers: readonly string[]): void {
    const [requestPath, now] = [cookiePathOf(uri.uri), Date.now()];
    const cookies = headers.flatMap((header) => readSetCookie(header, uri.uri.host!, requestPath, now) ?? []);
    if (cookies.length > 0) this.arrivals.emit(uri, cookies);
  }

  #digestOfFile(): string {
    return hash('sha1', [...(this.cookiesLoadFile.value?.lines() ?? [])].join('\n'));
  }

  /** Heritrix quirk: a full store refuses changes and deletions too. */
  protected abstract isFull(domain: string): boolean;

  /** Every cookie, in the order of the saved file. */
  protected async *all(): AsyncIterable<Cookie> {
    for await (const [, cookies] of this.#table.entries()) yield* cookies;
  }

  /** The cookies of a host and of the domains above it. Those that have expired are dropped on the way. */
  visibleFrom(host: string): Cookie[] {
    const now = Date.now();
    return enclosingDomains(host).flatMap((domain) => {
      const held = this.#heldBy(domain);
      const live = held.filter((cookie) => !isExpired(cookie, now));
      if (live.length < held.length) this.#replace(domain, held, live);
      return live;
    });
  }

  #headerFor(uri: Uri): string | undefined {
    if (this.totals.held === 0 || uri.host === undefined) return undefined;
    const cookies = this.visibleFrom(uri.host);
    return cookies.length === 0 ? undefined : cookieHeader(cookies, uri);
  }

  #add(cookie: Cookie): void {
    if (this.isFull(cookie.domain)) return;
    const held = this.#heldBy(cookie.domain);
    const kept = held.filter((other) => !isSame(cookie, other));
    if (!isExpired(cookie, Date.now())) kept.push(cookie);
    kept.sort((a, b) => (`${a.name};${a.path}` < `${b.name};${b.path}` ? -1 : 1));
    this.#replace(cookie.domain, held, kept);
  }

  #heldBy(domain: string): Cookie[] {
    if (this.#bareDomains.get(domain)) return [];
    const cookies = this.#table.get(`${domain};`);
    if (cookies === undefined) this.#bareDomains.set(domain, true);
    return cookies ?? [];
  }

  #replace(domain: string, before: Cookie[], after: Cookie[]): void {
    this.totals.held += after.length - before.length;
    this.#bareDomains.delete(domain);
    if (after.length > 0) this.#table.put(`${domain};`, after);
    else if (before.length > 0) this.#table.delete(`${domain};`);
  }

  async *#fileText(): AsyncIterable<string> {
    yield COOKIE_FILE_HEAD;
    for await (const cookie of this.all()) yield cookieLine(cookie);
  }
}
