import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Removes a leading `www.`, `www2.` and so on, except from a site's root page. */
@bean('org.archive.modules.canonicalize.StripWWWNRule')
export class StripNumberedWwwRule extends CanonicalizationRule {
  apply(url: string): string {
    return url.replace(/^(https?:\/\/)www\d*\.(?=[^/]*\/.)/i, '$1');
  }
}
