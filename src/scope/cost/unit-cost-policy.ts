import { bean } from '../../container/index.js';
import { CostPolicy } from './cost-policy.js';

/** Every URI costs 1. */
@bean('org.archive.crawler.frontier.UnitCostAssignmentPolicy')
export class UnitCostPolicy extends CostPolicy {
  costOf(): number {
    return 1;
  }
}
