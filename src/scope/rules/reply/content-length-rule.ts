import { bean, long, perUri } from '../../../container/index.js';
import { type CrawlUri, DecideRule, type Decision } from '../../../crawl/index.js';

/** Accepts URIs whose body is shorter than a threshold, and rejects the others. */
@bean('org.archive.modules.deciderules.ContentLengthDecideRule')
export class ContentLengthRule extends DecideRule {
  readonly contentLengthThreshold = perUri(long, 2 ** 63, 'The least length that is rejected, in bytes.');

  protected judge(uri: CrawlUri): Decision {
    const length = uri.isVisited ? uri.visit.contentLength : 0;
    return length < this.contentLengthThreshold.for(uri) ? 'ACCEPT' : 'REJECT';
  }
}
