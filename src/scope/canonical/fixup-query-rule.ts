import { bean } from '../../container/index.js';
import { CanonicalizationRule } from './canonicalization-rule.js';

/** Removes one stray `?` or `&`, such as the other rules leave behind. */
@bean('org.archive.modules.canonicalize.FixupQueryString')
export class FixupQueryRule extends CanonicalizationRule {
  apply(url: string): string {
    const mark = url.lastIndexOf('?');
    if (mark <= 0) return url;
    const query = url.slice(mark + 1);
    if (query === '' || query === '&') return url.slice(0, mark);
    if (query.startsWith('&')) return url.slice(0, mark + 1) + query.slice(1);
    return query.endsWith('&') ? url.slice(0, -1) : url;
  }
}
