import { bean } from '../../container/index.js';
import {
  Attachment,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  Status,
  type WorkerContext,
} from '../../crawl/index.js';
import { javaProxiesIn, warnOfPortlessProxies } from '../http/route-planner.js';
import { FetchHttp2Settings } from './fetch-http2-settings.js';
import { Http2Fetch } from './http2-fetch.js';
import { LinkPool } from './link-pool.js';

/** Fetches `http:` and `https:` URIs over HTTP/2 or HTTP/1.1, and records each exchange rewritten as HTTP/1.1. */
@bean('org.archive.modules.fetcher.FetchHTTP2')
export class FetchHttp2 extends FetchHttp2Settings implements LifeCycle {
  override readonly needsTurn = true;
  /** Heritrix quirk: a domain's cookies are all sent, whatever their paths and Secure flags. */
  readonly cookieHeader = new Attachment(({ uri }) => {
    const cookies = uri.host === undefined ? undefined : this.cookieStore.value?.visibleFrom(uri.host);
    return cookies?.map(({ name, value }) => `${name}=${value}`).join('; ') || undefined;
  });

  #worker!: WorkerContext;
  #pool: LinkPool | undefined = undefined;

  startOnMain(main: MainContext): void {
    const warn = (message: string): void => main.log('WARNING', `${this.beanName || 'FetchHTTP2'}: ${message}`);
    if (this.jobCredentialStore.value?.credentials.base.size) warn('it uses no credentials. FetchHTTP does.');
    warnOfPortlessProxies(this, warn);
    const connectsDirectly = this.enabled.mayBeSet && !this.httpProxyHost.base && !this.socksProxyHost.base;
    if (connectsDirectly && javaProxiesIn(main.systemProperties).length > 0) {
      warn('it bypasses the proxy of --proxy-host and -Dhttp(s).proxyHost. Set its httpProxyHost and httpProxyPort.');
    }
  }

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
    this.#pool = new LinkPool();
  }

  stopOnWorker(): void {
    this.#pool?.close();
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    if (uri.uri.scheme !== 'http' && uri.uri.scheme !== 'https') return false;
    const { host } = uri.visit;
    if (host?.lookedUpAt === undefined || host.address !== undefined) return true;
    uri.status = Status.DomainPrerequisiteFailure;
    return false;
  }

  protected handle(uri: CrawlUri): Promise<void> {
    return new Http2Fetch(this, this.#pool!, this.#worker, uri, this.cookieHeader.for(uri)).run();
  }
}
