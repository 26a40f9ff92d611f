import { withEncodedQuery, type CrawlUri, type Failure, type Hop, type LoggerModule } from '../crawl/index.js';
import { detached, Uri, UriError } from '../uri/index.js';

const MAX_LOGGED_FAULTS = 1000;
const SETTLED_PATH = /^(?:\/[^/.][^/]*)*\/?$/;
const DATA_URI = /^[\t-\r ]*data:[^\n\r\x85\u2028\u2029]*$/i;

function isDataUri(text: string): boolean {
  const first = text.charCodeAt(0);
  return (first <= 0x20 || (first | 0x20) === 0x64) && DATA_URI.test(text);
}

/** For the few places where Heritrix logs an unusable link as a non-fatal error. */
export function uriFailure({ message }: UriError): Failure {
  return { name: 'org.archive.url.URIException', message };
}

/** Turns what one extractor finds on one page into outlinks. Unusable links are logged. */
export class LinkCollector {
  /** For the processors report. Each extractor has its own idea of what counts, so adding a link does not count it. */
  found = 0;
  /** The total length of the strings that were guessed at. */
  charactersGuessed = 0;
  /** The Encoding Standard's name for the charset of queries, where that need not be UTF-8. */
  queryEncoding: string | undefined = undefined;
  /** While a template is read: what marks a string as a pattern for addresses, which is not worth a guess. */
  placeholder: RegExp | undefined = undefined;
  private faults = 0;
  /** A link whose scheme and host came through the second repair unchanged. */
  private settled: Uri | undefined = undefined;

  constructor(
    readonly page: CrawlUri,
    private readonly limit: number,
    private readonly log: LoggerModule,
  ) {}

  /** Returns false if the text is not a usable URI. */
  add(text: string, context: string, hop: Hop, base: Uri = this.page.base): boolean {
    try {
      this.addOrThrow(text, context, hop, base);
      return true;
    } catch (error) {
      this.logUnusable(error, text);
      return false;
    }
  }

  /**
   * Returns the link, unless it is inline data or lies beyond the limit.
   * @throws UriError
   */
  addOrThrow(text: string, context: string, hop: Hop, base: Uri = this.page.base): CrawlUri | undefined {
    if (isDataUri(text)) return undefined;
    const { page, queryEncoding: encoding } = this;
    const target = Uri.resolve(base, encoding === undefined ? text : withEncodedQuery(text, encoding));
    const { outlinks } = page.visit;
    if (!outlinks.claimRoom(this.limit)) return undefined;
    const link = page.createLink(this.repairAgain(target), context, hop);
    outlinks.add(link);
    return link;
  }

  /** Resolves against the page's own address, whatever its `<base>`. */
  resolve(text: string): Uri | undefined {
    try {
      return Uri.resolve(this.page.uri, text);
    } catch (error) {
      this.logUnusable(error, text);
      return undefined;
    }
  }

  /** The base for links in a script or film, which run in the page that embeds them. */
  embedder(): Uri {
    const { page } = this;
    if (page.via === undefined) page.visit.annotate('usedBaseForVia');
    return page.via ?? page.base;
  }

  /** Any error but a `UriError` is thrown on. */
  logUnusable(error: unknown, text: string): void {
    if (!(error instanceof UriError)) throw error;
    if (++this.faults <= MAX_LOGGED_FAULTS) this.log.uriError(error.message, this.page.uri, detached(text));
    else if (this.faults === MAX_LOGGED_FAULTS + 1)
      this.log.uriError('Further unusable links are not logged', this.page.uri, '-');
  }

  /** Heritrix quirk: a link is repaired twice, and only the second time does `//host:80/` lose its port. */
  private repairAgain(target: Uri): Uri {
    if (target.root !== undefined) return target;
    const { scheme, authority, path } = target.parts;
    const isOnSettledSite = authority?.text === this.settled?.authority && scheme === this.settled?.scheme;
    if (isOnSettledSite && path !== '' && SETTLED_PATH.test(path)) return target;
    const repaired = Uri.resolve(this.page.base, target.href);
    if (authority !== undefined && repaired.equals(target)) this.settled = target;
    return repaired;
  }
}
