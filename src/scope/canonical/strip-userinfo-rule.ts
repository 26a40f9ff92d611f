import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Removes the user's name and password. */
@bean('org.archive.modules.canonicalize.StripUserinfoRule')
export class StripUserinfoRule extends CanonicalizationRule {
  apply(url: string): string {
    return url.includes('@') ? url.replace(/^((?:http|ftp)s?:\/\/)[^/]+@/, '$1') : url;
  }
}
