import { bean, long, perUri } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';

/** Holds for fetched URIs whose body has a length from one bound to the other. */
@bean('org.archive.modules.deciderules.ResponseContentLengthDecideRule')
export class ResponseLengthRule extends PredicatedRule {
  readonly lowerBound = perUri(long, 0, 'The least length, in bytes.');
  readonly upperBound = perUri(long, 2 ** 63, 'The greatest length, in bytes.');

  protected holds(uri: CrawlUri): boolean {
    if (!uri.isVisited || uri.visit.fetchBegan === 0) return false;
    const { contentLength } = uri.visit;
    return contentLength >= this.lowerBound.for(uri) && contentLength <= this.upperBound.for(uri);
  }
}
