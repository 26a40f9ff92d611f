import {
  bean,
  beanOf,
  boolean,
  builtIn,
  Effect,
  enumOf,
  HistoryProcessor,
  ignored,
  optional,
  pattern,
  perUri,
  setting,
  string,
  type Capture,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  type Step,
  type Table,
} from '../plugin-api.js';
import {
  describeHost,
  describeTotals,
  hostLegend,
  sumOf,
  type Forecast,
  type Hit,
  type ReportShape,
  type Tally,
} from './duplicate-tally.js';

/** No host has this name. */
const ALL_HOSTS = '*';
const NO_ORIGINS =
  "originHandling=INDEX acts as PROCESSOR: a duplicate's annotation lacks the file and offset of its original, from which NetarchiveSuite builds its next index.";

/** Marks content that an earlier crawl has stored, so that the writer after it writes a revisit record. */
@bean('is.hi.bok.deduplicator.DeDuplicator')
export class DeDuplicator extends HistoryProcessor implements LifeCycle {
  readonly indexLocation = ignored(
    string,
    '',
    'A Lucene index cannot be read. Load the WARC or CDX files of earlier crawls with "inheritrix import".',
  );
  readonly matchingMethod = setting(
    enumOf('URL', 'DIGEST'),
    'URL',
    'DIGEST also counts the same content under other URLs, as mirrors.',
  );
  readonly tryEquivalent = perUri(
    boolean,
    false,
    "Also matches if the content's stored copy has a URL that differs by www, its query or a last slash.",
  );
  readonly mimeFilter = perUri(pattern, '^text/.*', 'The content types that filterMode speaks of.');
  readonly filterMode = perUri(
    enumOf('BLACKLIST', 'WHITELIST'),
    'BLACKLIST',
    'Passes over those types, or takes only them.',
  );
  readonly revisitInWarcs = perUri(boolean, true, 'If false, a duplicate is only annotated.');
  readonly jumpTo = perUri(optional(string), null, 'The processor at which a duplicate goes on.');
  readonly origin = perUri(string, '', 'Says in the annotation where the first copy is.');
  readonly originHandling = setting(
    enumOf('NONE', 'PROCESSOR', 'INDEX'),
    'NONE',
    'Unless it is NONE, origin is used. INDEX warns, since the history has no offsets.',
  );
  readonly analysisMode = setting(
    enumOf('NONE', 'TIMESTAMP', 'TIMESTAMP_AND_ETAG'),
    'TIMESTAMP',
    'With TIMESTAMP, the report says how well Last-Modified foretold a change.',
  );
  readonly statsPerHost = setting(boolean, false, 'Adds a line for each host to the last report.');
  readonly changeContentSize = ignored(boolean, false, 'NetarchiveSuite ignores it too.');
  readonly serverCache = ignored(
    optional(beanOf(builtIn('org.archive.modules.net.BdbServerCache'))),
    null,
    'The host comes with each URI.',
  );

  readonly counted = new Effect<Tally>((tally, { uri }) => {
    for (const key of this.statsPerHost.value ? [ALL_HOSTS, uri.host!] : [ALL_HOSTS]) {
      this.#tallies.put(key, sumOf(this.#tallies.get(key), tally));
    }
  });

  #tallies!: Table<Tally>;
  #hostLines = '';

  override async startOnMain(main: MainContext): Promise<void> {
    await super.startOnMain(main);
    this.#tallies = main.state.table(`duplicates ${this.beanName}`);
    if (this.enabled.base && this.originHandling.value === 'INDEX') main.log('WARNING', NO_ORIGINS);
  }

  async beforeStopOnMain(): Promise<void> {
    if (!this.statsPerHost.value) return;
    this.#hostLines = hostLegend(this.#shape);
    for await (const [host, tally] of this.#tallies.entries()) {
      if (host !== ALL_HOSTS) this.#hostLines += describeHost(host, tally, this.#shape);
    }
  }

  override report(): string {
    const head =
      'Processor: is.hi.bok.digest.DeDuplicator\n  Function:          Abort processing of duplicate records\n';
    if (!this.enabled.base) return `${head}Processor is disabled by configuration\n`;
    return `${head}${describeTotals(this.#tallies.get(ALL_HOSTS) ?? {}, this.#shape)}${this.#hostLines}\n`;
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    const { visit } = uri;
    if (!uri.isSuccess || uri.isPrerequisite || !uri.uri.scheme.startsWith('http') || visit.revisit) return false;
    return this.mimeFilter.for(uri).matches(visit.contentType) === (this.filterMode.for(uri) === 'WHITELIST');
  }

  protected async handle(uri: CrawlUri): Promise<Step> {
    const { visit } = uri;
    const { ofAddress, ofContent } = await this.historyOf(uri);
    const [hit, original] = this.#match(uri, ofAddress, ofContent);
    const tally: Tally = { uris: 1, bytes: visit.contentSize, savedBytes: original ? visit.contentSize : 0 };
    if (hit) tally[hit] = 1;
    const forecast = ofAddress[0] && forecastOf(uri, ofAddress[0], original !== undefined);
    if (forecast) tally[forecast] = 1;
    this.counted.emit(uri, tally);
    if (original === undefined) return;

    if (hit === 'equivalent') visit.annotate(`equivalentURL:"${original.url}"`);
    const origin = this.originHandling.value === 'NONE' ? '' : this.origin.for(uri);
    visit.annotate(origin.trim() === '' ? 'duplicate' : `duplicate:"${origin}"`);
    if (this.revisitInWarcs.for(uri)) this.markAsRevisit(uri, original);
    const jumpTo = this.jumpTo.for(uri);
    if (jumpTo !== undefined) return { jumpTo };
  }

  get #shape(): ReportShape {
    return { byDigest: this.matchingMethod.value === 'DIGEST', withForecasts: this.analysisMode.value === 'TIMESTAMP' };
  }

  #match(uri: CrawlUri, ofAddress: Capture[], ofContent: Capture | undefined): [hit?: Hit, original?: Capture] {
    const { digest } = uri.visit;
    // The history by content comes first, because it names the record that holds the content, and never a revisit.
    const exact =
      ofContent?.url === uri.uri.href ? ofContent : ofAddress.findLast((capture) => capture.digest === digest);
    if (digest !== undefined && exact) return ['exact', exact.isRevisit ? (ofContent ?? exact) : exact];
    if (ofContent === undefined) return [];
    if (this.tryEquivalent.for(uri) && essenceOf(ofContent.url) === essenceOf(uri.uri.href))
      return ['equivalent', ofContent];
    return this.#shape.byDigest ? ['mirror'] : [];
  }
}

const essenceOf = (url: string): string =>
  url
    .replace(/www\d*\./g, '')
    .replace(/\?.*/, '')
    .replace(/\/$/, '');

function forecastOf({ visit }: CrawlUri, earlier: Capture, isDuplicate: boolean): Forecast | undefined {
  const header = visit.responseHeaders?.get('last-modified');
  if (header === undefined) return 'noDate';
  const modified = Date.parse(header);
  if (Number.isNaN(modified)) return undefined;
  if (modified > Date.parse(earlier.date)) return isDuplicate ? 'changeWrong' : 'changeRight';
  return isDuplicate ? 'sameRight' : 'sameWrong';
}
