import { bean } from '../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../crawl/index.js';

/** Holds for URIs that were found on another. */
@bean('org.archive.modules.deciderules.HasViaDecideRule')
export class HasViaRule extends PredicatedRule {
  protected holds(uri: CrawlUri): boolean {
    return uri.via !== undefined;
  }
}
