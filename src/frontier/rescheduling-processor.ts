import { bean, long, perUri } from '../container/index.js';
import { Processor, type CrawlUri } from '../crawl/index.js';

/** Has a finished URI queued again after a delay. Prerequisites are left alone. */
@bean('org.archive.crawler.postprocessor.ReschedulingProcessor')
export class ReschedulingProcessor extends Processor {
  readonly rescheduleDelaySeconds = perUri(long, -1, 'How long until the URI is queued again; 0 or less is never.');

  protected handle(uri: CrawlUri): void {
    const delay = uri.isPrerequisite ? 0 : this.rescheduleDelaySeconds.for(uri);
    uri.visit.rescheduleAt = delay > 0 ? Date.now() + delay * 1000 : 0;
  }
}
