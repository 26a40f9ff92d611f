import type { FieldDifference } from './comparison.js';
import type { Subject } from './subject.js';
import type { UrlFacts } from './url-facts.js';
import { counted } from './wording.js';

/** How the records of a URL differ in kind or number, where both crawls have WARCs. */
export function recordDifference(a: UrlFacts, b: UrlFacts, isEdited: boolean): [Subject, FieldDifference] | undefined {
  // An edited page is stored again where the unchanged one was a revisit.
  const alike = (types: string): string => (isEdited ? types.replace('revisit', 'response') : types);
  let [x, y] = [typesOf(a), typesOf(b)];
  if (alike(x) === alike(y)) {
    // How often a URL is visited may be a matter of timing. How often a visit is stored is not.
    if (!a.isLogged || !b.isLogged || a.replies !== b.replies || a.captures === b.captures) return undefined;
    [x, y] = [countsOf(a), countsOf(b)];
  }
  return [['recordTypes', 'crawlers', `${x}|${y}`], { field: 'recordTypes', a: x, b: y }];
}

const typesOf = ({ recordTypes }: UrlFacts): string => recordTypes.sort().join(', ') || 'none';

const countsOf = ({ captures, replies }: UrlFacts): string =>
  `${counted(captures, 'capture')} of ${counted(replies, 'visit')}`;
