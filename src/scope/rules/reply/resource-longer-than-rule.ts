import { bean } from '../../../container/index.js';
import type { CrawlUri } from '../../../crawl/index.js';
import { ResourceNoLongerThanRule } from './resource-no-longer-than-rule.js';

/** Holds for resources above a length. */
@bean('org.archive.modules.deciderules.ResourceLongerThanDecideRule')
export class ResourceLongerThanRule extends ResourceNoLongerThanRule {
  protected override holds(uri: CrawlUri): boolean {
    const length = this.lengthOf(uri);
    return length !== undefined && length > this.contentLengthThreshold.for(uri);
  }
}
