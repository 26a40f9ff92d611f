import { bean } from '../../container/index.js';
import { DecideRule, type Decision } from '../../crawl/index.js';

/** Rejects every URI. */
@bean('org.archive.modules.deciderules.RejectDecideRule')
export class RejectRule extends DecideRule {
  override onlyDecision(): Decision {
    return 'REJECT';
  }

  protected judge(): Decision {
    return 'REJECT';
  }
}
