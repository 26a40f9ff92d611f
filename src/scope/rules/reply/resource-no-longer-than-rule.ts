import { bean, boolean, long, perUri } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';

/** Holds for resources below a length. Heritrix quirk: despite the name, one of exactly that length does not count. */
@bean('org.archive.modules.deciderules.ResourceNoLongerThanDecideRule')
export class ResourceNoLongerThanRule extends PredicatedRule {
  readonly contentLengthThreshold = perUri(long, -1, 'The length to compare with, in bytes.');
  readonly useHeaderLength = perUri(boolean, true, 'Goes by the Content-Length header, not by the bytes recorded.');

  protected holds(uri: CrawlUri): boolean {
    const length = this.lengthOf(uri);
    return length !== undefined && length < this.contentLengthThreshold.for(uri);
  }

  /** Heritrix quirk: lengths have 32 bits, so a header of 2 GiB or more counts as missing and such a size wraps. */
  protected lengthOf(uri: CrawlUri): number | undefined {
    const visit = uri.isVisited ? uri.visit : undefined;
    if (!this.useHeaderLength.for(uri)) return (visit?.contentSize ?? -1) | 0;
    const header = visit?.responseHeaders?.get('content-length') ?? '';
    const length = Number(header);
    return /^[+-]?\d+$/.test(header) && length === (length | 0) && length !== -1 ? length : undefined;
  }
}
