import { Hop, Status } from '../crawl/index.js';
import { CaptureError, parseDigest } from '../recrawl/index.js';
import type { Blame, FieldDifference } from './comparison.js';
import type { Subject } from './subject.js';
import type { UrlFacts } from './url-facts.js';

/** How a URL that both crawls have differs, apart from the way to it. */
export interface PageDifference {
  subject: Subject;
  fields: FieldDifference[];
  /** Which links it accounts for: those in the two lists, any link of the page, or none. */
  explains: 'listed' | 'any' | 'none';
  linksOnlyInA: string[];
  linksOnlyInB: string[];
}

/** The network, the server or the crawler may each be behind these. */
const FAULTS = new Set<number>([
  Status.DomainUnresolvable,
  Status.ConnectFailed,
  Status.ConnectLost,
  Status.Timeout,
  Status.DomainPrerequisiteFailure,
  Status.TooManyRetries,
  Status.RobotsPrerequisiteFailure,
  Status.DeemedNotFound,
]);
const FAMILIES: [RegExp, string][] = [
  [/html/i, 'HTML'],
  [/css/i, 'CSS'],
  [/script|json/i, 'JavaScript'],
  [/xml/i, 'XML'],
  [/pdf/i, 'PDF'],
  [/flash/i, 'Flash'],
];
const FROM_HEADERS = /^\S+ (?:I |\S \S+:$)/;

export function pageDifferences(a: UrlFacts, b: UrlFacts, bothHaveWarcs: boolean): PageDifference[] {
  const fields: FieldDifference[] = [];
  const note = (field: string, x: string | number | undefined, y: string | number | undefined): void => {
    if (x !== y && x !== undefined && y !== undefined) fields.push({ field, a: String(x), b: String(y) });
  };
  note('status', a.status, b.status);
  note('mimeType', a.mimeType, b.mimeType);
  note('size', a.size, b.size);
  const digests = compareDigests(a.digest, b.digest);
  const isOmitted = a.isLogged && b.isLogged && digests === 'unknown';
  if (digests === 'differ' || digests === 'otherAlgorithm' || isOmitted)
    note('digest', a.digest ?? '-', b.digest ?? '-');
  else if (compareDigests(a.storedDigest, b.storedDigest) === 'differ') note('digest', a.storedDigest, b.storedDigest);

  const areListed = a.outlinks !== undefined && b.outlinks !== undefined;
  const linksOnlyInA = areListed ? without(a.outlinks!, b.outlinks!) : [];
  const linksOnlyInB = areListed ? without(b.outlinks!, a.outlinks!) : [];
  const found: PageDifference[] = [];
  const differs = (name: string): boolean => fields.some(({ field }) => field === name);
  const subject = ((): Subject | undefined => {
    if (differs('status')) return ['status', blameOfStatus(a.status!, b.status!), `${a.status} ${b.status}`];
    if (digests === 'differ' || (digests !== 'same' && differs('size'))) {
      return a.isTruncated || b.isTruncated ? ['truncation', 'crawlers', ''] : ['content', 'site', ''];
    }
    if (differs('mimeType')) return ['mimeType', 'site', ''];
    if (linksOnlyInA.some(isRedirect) && linksOnlyInB.some(isRedirect)) return ['content', 'site', ''];
    const links = [...linksOnlyInA, ...linksOnlyInB];
    if (links.length > 0) return ['outlinks', 'crawlers', familyOf(a.mimeType ?? '', links)];
    return fields.length > 0 ? [differs('size') ? 'size' : 'digest', 'crawlers', ''] : undefined;
  })();
  if (subject) {
    const isCosmetic = subject[0] === 'size' || subject[0] === 'digest';
    const explains = isCosmetic ? 'none' : areListed && subject[0] !== 'status' ? 'listed' : 'any';
    found.push({ subject, fields, explains, linksOnlyInA, linksOnlyInB });
  }

  if (!bothHaveWarcs || differs('status')) return found;
  const [x, y] = [a, b].map(({ recordTypes }) => recordTypes.sort().join(', ') || 'none') as [string, string];
  // An edited page is stored again where the unchanged one was a revisit.
  if (x === y || (subject?.[0] === 'content' && x.replace('revisit', 'response') === y.replace('revisit', 'response')))
    return found;
  const types = [{ field: 'recordTypes', a: x, b: y }];
  return [
    ...found,
    {
      subject: ['recordTypes', 'crawlers', `${x}|${y}`],
      fields: types,
      explains: 'none',
      linksOnlyInA: [],
      linksOnlyInB: [],
    },
  ];
}

const isRedirect = (link: string): boolean => link.split(' ', 2)[1] === Hop.Redirect;

function without(links: string[], others: string[]): string[] {
  const known = new Set(others);
  return links.filter((link) => !known.has(link));
}

/** Stands for the extractor that is responsible. */
function familyOf(mimeType: string, links: string[]): string {
  if (links.every((link) => FROM_HEADERS.test(link))) return 'HTTP headers';
  return FAMILIES.find(([pattern]) => pattern.test(mimeType))?.[1] ?? 'content';
}

function blameOfStatus(a: number, b: number): Blame {
  // Only a crawler that asks conditionally gets a 304.
  if (a > 0 && b > 0) return a === 304 || b === 304 ? 'crawlers' : 'site';
  return [a, b].every((status) => status > 0 || FAULTS.has(status)) ? 'unclear' : 'crawlers';
}

function compareDigests(
  a: string | undefined,
  b: string | undefined,
): 'same' | 'differ' | 'otherAlgorithm' | 'unknown' {
  if (a === undefined || b === undefined) return 'unknown';
  if (a === b) return 'same';
  try {
    const [x, y] = [parseDigest(a), parseDigest(b)];
    if (x.algorithm !== y.algorithm) return 'otherAlgorithm';
    return x.value === y.value ? 'same' : 'differ';
  } catch (error) {
    if (error instanceof CaptureError) return 'differ';
    throw error;
  }
}
