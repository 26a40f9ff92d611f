import { Hop, Status } from '../crawl/index.js';
import { CaptureError, parseDigest } from '../recrawl/index.js';
import type { Blame, FieldDifference } from './comparison.js';
import { differingTargets } from './differing-targets.js';
import { recordDifference } from './record-difference.js';
import { NOT_IN_ARCHIVE, type Subject } from './subject.js';
import { NO_HEADER, type UrlFacts } from './url-facts.js';

/** How a URL that both crawls have differs, apart from the way to it. */
export interface PageDifference {
  subject: Subject;
  fields: FieldDifference[];
  /** Which links it accounts for: those in the two lists, any link of the page, or none. */
  explains: 'listed' | 'any' | 'none';
  linksOnlyInA: string[];
  linksOnlyInB: string[];
}

type DigestVerdict = 'same' | 'differ' | 'otherAlgorithm' | 'unknown';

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

/** The kinds of file that both crawls have. */
export interface SharedSources {
  logs: boolean;
  warcs: boolean;
}

export function pageDifferences(url: string, a: UrlFacts, b: UrlFacts, shared: SharedSources): PageDifference[] {
  const digests = compareDigests(a.digest, b.digest);
  const fields = differingFields(a, b, digests);
  const areListed = a.outlinks !== undefined && b.outlinks !== undefined;
  const linksOnlyInA = areListed ? without(a.outlinks!, b.outlinks!) : [];
  const linksOnlyInB = areListed ? without(b.outlinks!, a.outlinks!) : [];
  // Headers may vary freely, as long as neither the links do nor the place to which they send a browser.
  if (linksOnlyInA.length + linksOnlyInB.length > 0)
    fields.push(...differing('headers', a.stored?.headers, b.stored?.headers));
  else {
    const hasOtherStatus = fields.some(({ field }) => field === 'status');
    // Another status accounts for a header that comes or goes.
    fields.push(
      ...differingTargets(url, a, b).filter(
        (each) => !hasOtherStatus || (each.a !== NO_HEADER && each.b !== NO_HEADER),
      ),
    );
  }

  const found: PageDifference[] = [];
  const subject = subjectOf(a, b, digests, new Set(fields.map(({ field }) => field)), linksOnlyInA, linksOnlyInB);
  const kind = subject?.[0];
  if (subject) {
    const isCosmetic = kind === 'size' || kind === 'digest';
    const explains = isCosmetic ? 'none' : areListed && kind !== 'status' ? 'listed' : 'any';
    found.push({ subject, fields, explains, linksOnlyInA, linksOnlyInB });
  }
  const note = (subject: Subject, ...fields: FieldDifference[]) =>
    found.push({ subject, fields, explains: 'none', linksOnlyInA: [], linksOnlyInB: [] });
  const records = shared.warcs && kind !== 'status' ? recordDifference(a, b, kind === 'content') : undefined;
  if (records) note(...records);
  if (shared.logs && a.isLogged !== b.isLogged) note(['logLine', 'unclear', a.isLogged ? 'B' : 'A']);
  return found;
}

function differing(field: string, x: string | number | undefined, y: string | number | undefined): FieldDifference[] {
  return x !== y && x !== undefined && y !== undefined ? [{ field, a: String(x), b: String(y) }] : [];
}

function differingFields(a: UrlFacts, b: UrlFacts, digests: DigestVerdict): FieldDifference[] {
  const status = differing('status', a.status, b.status);
  // How far a failed fetch came is chance.
  if (a.status! <= 0 && b.status! <= 0) return status;
  const knowWays = a.hopPath !== undefined && b.hopPath !== undefined;
  return [
    ...status,
    ...differing('mimeType', a.mimeType, b.mimeType),
    ...differing('size', a.size, b.size),
    ...differingDigest(a, b, digests),
    ...(status.length > 0 ? [] : differing('storedStatus', a.stored?.status, b.stored?.status)),
    ...(digests === 'differ' ? [] : differing('storedContent', a.stored?.content, b.stored?.content)),
    ...(knowWays ? differing('formStatus', a.formStatus ?? '-', b.formStatus ?? '-') : []),
  ];
}

function differingDigest(a: UrlFacts, b: UrlFacts, digests: DigestVerdict): FieldDifference[] {
  const isOmitted = a.isLogged && b.isLogged && digests === 'unknown';
  if (digests === 'differ' || digests === 'otherAlgorithm' || isOmitted)
    return differing('digest', a.digest ?? '-', b.digest ?? '-');
  const [x, y] = [a.stored?.digest, b.stored?.digest];
  return compareDigests(x, y) === 'differ' ? differing('digest', x, y) : [];
}

function subjectOf(
  a: UrlFacts,
  b: UrlFacts,
  digests: DigestVerdict,
  differs: ReadonlySet<string>,
  linksOnlyInA: string[],
  linksOnlyInB: string[],
): Subject | undefined {
  if (differs.has('status')) {
    const lack = a.isNotInArchive || b.isNotInArchive ? ` ${NOT_IN_ARCHIVE}` : '';
    return ['status', blameOfStatus(a.status!, b.status!), `${a.status} ${b.status}${lack}`];
  }
  const isStoredOtherwise = differs.has('storedContent');
  // Two failed fetches have no differing field, whatever their digests.
  const hasOtherContent =
    digests === 'differ' ? differs.size > 0 : digests !== 'same' && (differs.has('size') || isStoredOtherwise);
  if (hasOtherContent) {
    // Heritrix's digest of an aborted reply covers bytes that it does not store.
    const isCutAlike =
      a.isTruncated && b.isTruncated && !differs.has('size') && a.stored?.content !== b.stored?.content;
    return isCutAlike || !(a.isTruncated || b.isTruncated) ? ['content', 'site', ''] : ['truncation', 'crawlers', ''];
  }
  if (differs.has('mimeType')) return ['mimeType', 'site', ''];
  if (isStoredOtherwise || differs.has('storedStatus')) return ['stored', 'unclear', ''];
  if (differs.has('formStatus') || differs.has('formLocation')) return ['form', 'unclear', ''];
  if (
    ['headers', 'location', 'refresh'].some((field) => differs.has(field)) ||
    (linksOnlyInA.some(isRedirect) && linksOnlyInB.some(isRedirect))
  )
    return ['content', 'site', ''];
  const links = [...linksOnlyInA, ...linksOnlyInB];
  if (links.length > 0) return ['outlinks', 'crawlers', familyOf(a.mimeType ?? '', links)];
  return differs.size > 0 ? [differs.has('size') ? 'size' : 'digest', 'crawlers', ''] : undefined;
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

function compareDigests(a: string | undefined, b: string | undefined): DigestVerdict {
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
