import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Removes the session ids of ColdFusion sites. */
@bean('org.archive.modules.canonicalize.StripSessionCFIDs')
export class StripColdFusionIdsRule extends CanonicalizationRule {
  apply(url: string): string {
    return /&cftoken=/i.test(url) ? url.replace(/^(.+)cfid=[^&]+&cftoken=[^&]+&?/i, '$1') : url;
  }
}
