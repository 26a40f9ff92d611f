import { bean, type Report } from '../../container/index.js';
import {
  Effect,
  Status,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type WorkerContext,
} from '../../crawl/index.js';
import { HttpClient, type Call, type Outcome } from '../../http/index.js';
import { digestAlgorithmOf } from '../../java/index.js';
import type { Acceptance } from '../credentials/server-login.js';
import { FetchHttpSettings } from './fetch-http-settings.js';
import { HttpFetch, type FetchTools } from './http-fetch.js';
import { javaProxiesIn, RoutePlanner, warnOfPortlessProxies } from './route-planner.js';

/** Fetches `http:` and `https:` URIs over HTTP/1, and records the exact bytes both ways. */
@bean('org.archive.modules.fetcher.FetchHTTP')
export class FetchHttp extends FetchHttpSettings implements LifeCycle {
  override readonly needsTurn = true;
  readonly credentialAccepted = new Effect<Acceptance>(({ server, key, challenges }, uri, bytes) => {
    const { servers, serverChange } = this.serverCache.value;
    const others = servers.get(server)?.state.credentials?.filter((other) => other !== key) ?? [];
    const change = { credentials: [...others, key], ...(challenges && { authChallenges: challenges }) };
    serverChange.apply([server, change], uri, bytes);
  });

  readonly #client = new HttpClient();
  #tools: FetchTools | undefined = undefined;

  checkBeforeLaunch(report: Report, { socksProxyHost }: MainContext['systemProperties']): void {
    if (!socksProxyHost || !this.enabled.mayBeSet) return;
    if ([this.socksProxyHost, this.socksProxyPort].every((each) => each.base && !each.isClearedBySheet)) return;
    const remedy =
      'Set socksProxyHost and socksProxyPort on this bean itself and let no sheet clear them, or leave the flag out.';
    report(`-DsocksProxyHost is not read, so the crawl would bypass that proxy. ${remedy}`);
  }

  startOnMain(main: MainContext): void {
    const warn = (message: string): void => main.log('WARNING', `${this.beanName || 'FetchHTTP'}: ${message}`);
    for (const { line, value } of this.acceptHeaders.base) {
      if (value === undefined) warn(`the header "${line}" is not sent. Write it as "Name: value", with one ": ".`);
    }
    warnOfPortlessProxies(this, warn);
    for (const { scheme, proxy } of javaProxiesIn(main.systemProperties)) {
      if (!proxy) warn(`-D${scheme}.proxyHost is not used without a port in -D${scheme}.proxyPort.`);
    }
  }

  startOnWorker(worker: WorkerContext): void {
    this.#tools = {
      settings: this,
      worker,
      send: (call, uri) => this.send(call, uri),
      planner: new RoutePlanner(this, worker.systemProperties),
      algorithm: digestAlgorithmOf(this.digestAlgorithm.value)!,
      accept: (uri, acceptance) => this.credentialAccepted.emit(uri, acceptance),
    };
  }

  stopOnWorker(): void {
    this.#client.close();
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    if (uri.uri.scheme !== 'http' && uri.uri.scheme !== 'https') return false;
    const { host } = uri.visit;
    if (host?.lookedUpAt === undefined || host.address !== undefined) return true;
    uri.status = Status.DomainPrerequisiteFailure;
    return false;
  }

  protected send(call: Call, _uri: CrawlUri): Promise<Outcome> {
    return this.#client.send(call);
  }

  protected handle(uri: CrawlUri): Promise<void> {
    const tools = this.#tools!;
    const bindTo = tools.planner.valueFor(uri, 'httpBindAddress');
    if (bindTo === undefined) return new HttpFetch(tools, uri, undefined).run();
    return tools.planner.localAddress(bindTo).then((address) => new HttpFetch(tools, uri, address).run());
  }
}
