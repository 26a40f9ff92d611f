import { bean } from '../container/index.js';
import { DecideRule, type Decision } from './decide-rule.js';

/** Accepts every URI. */
@bean('org.archive.modules.deciderules.AcceptDecideRule')
export class AcceptRule extends DecideRule {
  override onlyDecision(): Decision {
    return 'ACCEPT';
  }

  protected judge(): Decision {
    return 'ACCEPT';
  }
}
