import {
  discardFailedCompanion,
  GIVEN_REQUEST,
  Hop,
  hostKeyOf,
  LinkContext,
  serverKeyOf,
  Status,
  type CrawlController,
  type CrawlUri,
  type HostState,
  type SheetManager,
} from '../crawl/index.js';
import { Extractor } from '../extract/index.js';
import { FetchDns, FetchHttp, FetchHttp2 } from '../fetch/index.js';
import type { ImprovementSteps } from '../improve/index.js';
import { Uri } from '../uri/index.js';
import { mergeCookies } from './merge-cookies.js';
import type { CompanionFetcher } from './page-traffic.js';
import { Slots } from './slots.js';

/** As many as a browser allows. */
const FETCHES_PER_HOST = 6;

export interface CompanionTools {
  controller: CrawlController;
  sheets: SheetManager;
  steps: ImprovementSteps;
}

/** Takes the URIs that one page asks for through the job's fetchers, extractors and disposition chain. */
export class Companions implements CompanionFetcher {
  readonly #hosts = new Map<string, { state: Promise<HostState>; slots: Slots }>();

  constructor(
    private readonly page: CrawlUri,
    private readonly tools: CompanionTools,
  ) {}

  async fetch(uri: CrawlUri, fetched: () => void): Promise<void> {
    const name = hostKeyOf(uri.uri)!;
    const host = this.#hosts.get(name) ?? { state: this.#lookUp(name, uri), slots: new Slots(FETCHES_PER_HOST) };
    this.#hosts.set(name, host);
    uri.visit.host = await host.state;
    await host.slots.run(() => this.#visit(uri, fetched));
  }

  async #lookUp(name: string, uri: CrawlUri): Promise<HostState> {
    const { hostQuery, hostChange } = this.tools.controller.serverCache.value;
    const known = await hostQuery.ask(name);
    if (known.lookedUpAt !== undefined) return known;
    const lookup = uri.createLink(Uri.parse(`dns:${name}`), LinkContext.Prerequisite, Hop.Prerequisite);
    await this.#visit(lookup, () => {});
    // Main learns of the address only with the page's outcome.
    const change = lookup.visit.effects.find(({ port }) => port === hostChange)?.payload as
      [string, HostState] | undefined;
    return change?.[1] ?? known;
  }

  async #visit(uri: CrawlUri, fetched: () => void): Promise<void> {
    const { controller, sheets, steps } = this.tools;
    const { visit } = uri;
    sheets.applyTo(uri);
    visit.improved = steps.improvements.value.for(uri);
    visit.toe = this.page.visit.toe;
    const hasPagesLogin = usesCredentials(uri) && serverKeyOf(uri.uri) === serverKeyOf(this.page.uri);
    visit.server = hasPagesLogin ? { ...this.page.visit.server } : {};
    const processors = controller.fetchChain.value.processors.for(uri);
    try {
      for (const each of processors) {
        if (uri.status !== Status.Unattempted) break;
        if (each instanceof FetchDns) await each.process(uri);
        else if (each instanceof FetchHttp || each instanceof FetchHttp2) await fetchLoggedIn(each, uri);
      }
      if (uri.status === Status.Unattempted) uri.status = Status.UnfetchableUri;
      fetched();
      for (const each of processors) if (each instanceof Extractor) await each.process(uri);
      await steps.dispose(uri);
      (this.page.visit.companions ??= []).push(uri);
    } catch (error) {
      await discardFailedCompanion(this.page.visit, visit);
      throw error;
    } finally {
      visit.recording?.response.discard();
      visit.recording?.forgetContent();
    }
  }
}

function usesCredentials({ visit }: CrawlUri): boolean {
  const given = visit.get(GIVEN_REQUEST);
  return given?.logsIn === true && !given.headers.some(([name]) => name === 'authorization');
}

/** Does what the frontier does for a dispatched URI: it gives the cookies, and retries once a credential is attached. */
async function fetchLoggedIn(fetcher: FetchHttp | FetchHttp2, uri: CrawlUri): Promise<void> {
  const given = uri.visit.get(GIVEN_REQUEST);
  if (given?.logsIn)
    given.cookies = mergeCookies(given.cookies, await fetcher.cookieStore.value?.headerQuery.ask(uri.uri.href));
  await fetcher.process(uri);
  if (uri.status === 401 && uri.visit.hasHttpCredential && usesCredentials(uri)) await fetcher.process(uri);
}
