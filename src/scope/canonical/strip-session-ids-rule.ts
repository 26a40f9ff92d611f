import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

// Each removes the last parameter of its kind, and they run in this order.
const SESSION_IDS = [
  /^(.+)(?:jsessionid|phpsessid)=[\da-z]{32}(?:&|$)/i,
  /^(.+)sid=[\da-z]{32}(?:&|$)/i,
  /^(.+)aspsessionid[a-z]{8}=[a-z]{24}(?:&|$)/i,
];
const LONG_VALUE = /=[\da-z]{24}/i;

/** Removes the session ids of Java, PHP and ASP sites. */
@bean('org.archive.modules.canonicalize.StripSessionIDs')
export class StripSessionIdsRule extends CanonicalizationRule {
  apply(url: string): string {
    return LONG_VALUE.test(url) ? SESSION_IDS.reduce((rest, id) => rest.replace(id, '$1'), url) : url;
  }
}
