import type { FieldDifference } from './comparison.js';
import type { Subject } from './subject.js';
import { CAPTURES, type UrlFacts } from './url-facts.js';
import { counted } from './wording.js';

/** How the records of a URL differ in kind or number, where both crawls have WARCs. */
export function recordDifference(a: UrlFacts, b: UrlFacts, isEdited: boolean): [Subject, FieldDifference] | undefined {
  // An edited page is stored again where the unchanged one was a revisit.
  const alike = (types: string): string => (isEdited ? types.replace('revisit', 'response') : types);
  let [x, y] = [typesOf(a), typesOf(b)];
  if (alike(x) === alike(y)) {
    // How often a URL is visited may be a matter of timing. How often a visit is stored is not.
    if (!a.isLogged || !b.isLogged || a.replies !== b.replies || a.captures === b.captures)
      return companionDifference(a, b);
    [x, y] = [countsOf(a), countsOf(b)];
  }
  return [['recordTypes', 'crawlers', `${x}|${y}`], { field: 'recordTypes', a: x, b: y }];
}

/** The records that go with captures, such as requests, where both crawls have some of each type. */
function companionDifference(a: UrlFacts, b: UrlFacts): [Subject, FieldDifference] | undefined {
  const [capturesOfA, capturesOfB] = [allCapturesOf(a), allCapturesOf(b)];
  const haveEqualVisits =
    capturesOfA === capturesOfB && (a.isLogged && b.isLogged ? a.replies === b.replies : capturesOfA > 0);
  for (const type of [...a.records.keys()].filter((each) => !CAPTURES.includes(each)).sort()) {
    if (capturesOfA === capturesOfB && a.records.get(type) === b.records.get(type)) continue;
    const [x, y] = [companionsOf(a, type), companionsOf(b, type)];
    // After unequal visits, all that tells is whether there is one for each capture, or fewer, or more.
    const lead = haveEqualVisits ? x - y : Math.sign(x - capturesOfA) - Math.sign(y - capturesOfB);
    if (lead === 0) continue;
    const detail = lead > 0 ? `more ${type} records per capture|fewer` : `fewer ${type} records per capture|more`;
    const text = (count: number, captures: number) =>
      `${counted(count, `${type} record`)} for ${counted(captures, 'capture')}`;
    return [
      ['recordTypes', 'crawlers', detail],
      { field: 'recordTypes', a: text(x, capturesOfA), b: text(y, capturesOfB) },
    ];
  }
  return undefined;
}

/** wget also stores the request of a try that got no reply. Only a log or metadata records tell that from a lost reply. */
function companionsOf(facts: UrlFacts, type: string): number {
  const count = facts.records.get(type)!;
  const mayHoldRetries = type === 'request' && !facts.isLogged && !facts.records.has('metadata');
  return mayHoldRetries ? Math.min(count, allCapturesOf(facts)) : count;
}

/** Answered challenges too, since they have their own requests. */
const allCapturesOf = ({ records }: UrlFacts): number =>
  CAPTURES.reduce((sum, type) => sum + (records.get(type) ?? 0), 0);

const typesOf = ({ records }: UrlFacts): string => [...records.keys()].sort().join(', ') || 'none';

const countsOf = ({ captures, replies }: UrlFacts): string =>
  `${counted(captures, 'capture')} of ${counted(replies, 'visit')}`;
