import { bean, int, listOf, setting } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';

/** Holds for certain fetch statuses. */
@bean('org.archive.modules.deciderules.FetchStatusDecideRule')
export class StatusInSetRule extends PredicatedRule {
  readonly statusCodes = setting(listOf(int), [], 'The statuses.');

  protected holds(uri: CrawlUri): boolean {
    return this.statusCodes.value.includes(uri.status);
  }
}
