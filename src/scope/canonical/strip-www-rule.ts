import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Removes a leading `www.`, except from a site's root page. */
@bean('org.archive.modules.canonicalize.StripWWWRule')
export class StripWwwRule extends CanonicalizationRule {
  apply(url: string): string {
    return url.replace(/^(https?:\/\/)www\.(?=[^/]*\/.)/i, '$1');
  }
}
