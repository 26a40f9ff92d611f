import { bean } from '../../container/index.js';
import { type CrawlUri, Status, type Step } from '../../crawl/index.js';
import { Scoper } from './scoper.js';

/** Stops each discovered URI that the scope does not accept. */
@bean('org.archive.crawler.prefetch.CandidateScoper')
export class CandidateScoper extends Scoper {
  protected handle(uri: CrawlUri): Step {
    try {
      if (this.isInScope(uri)) return;
      uri.status = Status.OutOfScope;
    } catch (error) {
      uri.status = Status.RuntimeException;
      this.context?.log('SEVERE', `The scope failed on ${uri.uri.href}: ${String(error)}`);
    }
    return 'finish';
  }
}
