import { bean } from '../../container/index.js';
import { CostPolicy } from './cost-policy.js';

/** URIs cost nothing, so budgets never run out. */
@bean('org.archive.crawler.frontier.ZeroCostAssignmentPolicy')
export class ZeroCostPolicy extends CostPolicy {
  costOf(): number {
    return 0;
  }
}
