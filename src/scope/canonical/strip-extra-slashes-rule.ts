import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Makes one slash of several in a row, in the query too. */
@bean('org.archive.modules.canonicalize.StripExtraSlashes')
export class StripExtraSlashesRule extends CanonicalizationRule {
  apply(url: string): string {
    const scheme = /^https?:\/\//.exec(url)?.[0];
    return scheme === undefined ? url : scheme + url.slice(scheme.length).replace(/\/{2,}/g, '/');
  }
}
