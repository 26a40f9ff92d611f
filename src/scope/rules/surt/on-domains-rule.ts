import { bean } from '../../../container/index.js';
import { domainPrefix } from '../../../uri/index.js';
import { SurtPrefixedRule } from './surt-prefixed-rule.js';

/** Holds for URIs in the domains of the seeds and of its own list, subdomains included. */
@bean('org.archive.modules.deciderules.surt.OnDomainsDecideRule')
export class OnDomainsRule extends SurtPrefixedRule {
  protected override reshape(prefix: string): string {
    return domainPrefix(prefix);
  }
}
