import { bean } from '../../../container/index.js';
import { hostPrefix } from '../../../uri/index.js';
import { SurtPrefixedRule } from './surt-prefixed-rule.js';

/** Holds for URIs on the very hosts of the seeds and of its own list. */
@bean('org.archive.modules.deciderules.surt.OnHostsDecideRule')
export class OnHostsRule extends SurtPrefixedRule {
  protected override reshape(prefix: string): string {
    return hostPrefix(prefix);
  }
}
