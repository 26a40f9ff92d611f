import { boolean, int, long, perUri, setting, string } from '../../container/index.js';
import { type CrawlUri, Hop, type LifeCycle, LinkContext, Processor, type WorkerContext } from '../../crawl/index.js';
import { type Charset, urlEncode } from '../../java/index.js';
import { decodeLoosely, Uri, UriError } from '../../uri/index.js';
import { A_DIGEST } from '../http/fetch-http-settings.js';
import { Download } from './download.js';

const LISTED_NAME = /[^\n\r]+/g;
/** Heritrix applies no `maxOutlinks` to a listing. */
const MAX_LISTED_NAMES = 500_000;

/** What the FTP and SFTP fetchers share: a URI is a file, or a folder whose listing gives links. */
export abstract class FileFetcher extends Processor implements LifeCycle {
  override readonly needsTurn = true;
  readonly username = perUri(string, 'anonymous', 'The user name, unless the URI holds both a name and a password.');
  readonly password = perUri(string, 'password', 'The password that goes with it.');
  readonly extractFromDirs = perUri(boolean, true, "Takes each name in a folder's listing for a link.");
  readonly extractParent = perUri(boolean, true, 'Takes the folder that holds a URI for a link.');
  readonly digestContent = perUri(boolean, true, 'Computes a digest of each file and listing.');
  readonly digestAlgorithm = setting(string, 'sha1', 'The algorithm of that digest.', A_DIGEST);
  readonly maxLengthBytes = perUri(long, 0, 'The fetch of a longer file fails. 0 is no limit.');
  readonly maxFetchKBSec = perUri(int, 0, 'The fastest rate of one download, in KiB a second. 0 is no limit.');
  readonly timeoutSeconds = perUri(int, 1200, 'A download that takes longer fails. 0 is no limit.');
  readonly soTimeoutMs = perUri(int, 20_000, 'How long to wait for a connection or a reply. 0 is no limit.', {
    min: 0,
  });

  #worker!: WorkerContext;

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
  }

  protected loginFor(uri: CrawlUri): [user: string, password: string] {
    const userinfo = decodeLoosely(uri.uri.userinfo ?? '');
    const colon = userinfo.indexOf(':');
    if (colon > 0) return [userinfo.slice(0, colon), userinfo.slice(colon + 1)];
    return [this.username.for(uri), this.password.for(uri)];
  }

  /** @throws HttpError */
  protected record(uri: CrawlUri, isFolder: boolean, source: AsyncIterable<Buffer> | Iterable<Buffer>): Promise<void> {
    const limits = {
      maxBytes: this.maxLengthBytes.for(uri),
      totalMs: this.timeoutSeconds.for(uri) * 1000,
      bytesPerMs: Math.floor((this.maxFetchKBSec.for(uri) * 1024) / 1000),
    };
    const digestName = this.digestContent.for(uri) ? this.digestAlgorithm.value : undefined;
    uri.visit.contentType = isFolder ? 'text/plain' : 'application/octet-stream';
    return new Download(uri.visit, this.#worker, limits, digestName).take(source);
  }

  /** `charset` is that in which the names are later asked for. */
  protected addListedLinks(uri: CrawlUri, charset: Charset): void {
    if (!this.extractFromDirs.for(uri)) return;
    const folder = uri.uri.href.replace(/\/$/, '');
    let count = 0;
    for (const [name] of charset.decode(uri.visit.recording!.content()).matchAll(LISTED_NAME)) {
      if (++count > MAX_LISTED_NAMES) uri.visit.outlinks.discarded++;
      else addLink(uri, `${folder}/${urlEncode(name)}`);
    }
  }

  protected addParentLink(uri: CrawlUri): void {
    const { scheme, authority, path, decodedPath } = uri.uri;
    if (decodedPath === '/' || !this.extractParent.for(uri)) return;
    addLink(uri, `${scheme}://${authority}${path.slice(0, Math.max(1, path.lastIndexOf('/')))}`);
  }
}

function addLink(uri: CrawlUri, target: string): void {
  try {
    uri.visit.outlinks.add(uri.createLink(Uri.parse(target), LinkContext.Link, Hop.Link));
  } catch (error) {
    if (!(error instanceof UriError)) throw error;
  }
}
