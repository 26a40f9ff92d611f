import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Puts the whole URI in lower case. */
@bean('org.archive.modules.canonicalize.LowercaseRule')
export class LowercaseRule extends CanonicalizationRule {
  apply(url: string): string {
    return url.toLowerCase();
  }
}
