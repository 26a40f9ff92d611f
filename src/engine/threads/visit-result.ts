import { EDITED_INHERITANCE, REDIRECT_CONTEXT, type CrawlUri, type UriData, type Visit } from '../../crawl/index.js';
import { lastingHistoryOf } from './lasting-history.js';

/** What most visits leave unset. */
type Rare = Partial<Visit> & { inherited?: UriData };

export type VisitResult = [
  status: number,
  httpMethod: Visit['httpMethod'],
  fetchBegan: number,
  fetchCompleted: number,
  contentType: string,
  contentSize: number,
  contentLength: number,
  digest: string | undefined,
  annotations: string[],
  politenessDelayMs: number,
  warcNovelRecords: number,
  warcNovelBytes: number,
  extraInfo: Visit['extraInfo'],
  data: UriData | undefined,
  rare: Rare | undefined,
];

export function resultOf(uri: CrawlUri): VisitResult {
  const { status, data, visit } = uri;
  return [
    status,
    visit.httpMethod,
    visit.fetchBegan,
    visit.fetchCompleted,
    visit.contentType,
    visit.contentSize,
    visit.contentLength,
    visit.digest,
    visit.annotations,
    visit.politenessDelayMs,
    visit.warcNovelRecords,
    visit.warcNovelBytes,
    visit.extraInfo,
    data,
    rareOf(uri),
  ];
}

/** Gives main's copy of a URI the results of its visit. */
export function applyResult(uri: CrawlUri, result: VisitResult): void {
  const { visit } = uri;
  [
    uri.status,
    visit.httpMethod,
    visit.fetchBegan,
    visit.fetchCompleted,
    visit.contentType,
    visit.contentSize,
    visit.contentLength,
    visit.digest,
    visit.annotations,
    visit.politenessDelayMs,
    visit.warcNovelRecords,
    visit.warcNovelBytes,
    visit.extraInfo,
    uri.data,
  ] = result;
  visit.rescheduleAt = 0;
  visit.retireQueue = false;
  if (result[14] === undefined) return;
  const { inherited, ...details } = result[14];
  Object.assign(visit, details);
  if (inherited) uri.inherited = inherited;
}

const isLocation = ({ viaContext }: CrawlUri): boolean => viaContext === REDIRECT_CONTEXT;

function rareOf(uri: CrawlUri): Rare | undefined {
  const { visit } = uri;
  const { revisit, nonFatalFailures, runtimeFailure } = visit;
  const redirectTarget = uri.isSeed ? visit.outlinks.all.findLast(isLocation)?.uri.href : undefined;
  const fetchHistory = lastingHistoryOf(uri);
  const { hasHttpCredential, retireQueue, rescheduleAt, retryAfterMs, isHopeless } = visit;
  const inherited = visit.get(EDITED_INHERITANCE);
  const hasDetail = inherited ?? revisit ?? nonFatalFailures ?? runtimeFailure ?? redirectTarget ?? fetchHistory;
  if (!(hasDetail !== undefined || hasHttpCredential || retireQueue || rescheduleAt || retryAfterMs || isHopeless))
    return undefined;
  const details = { revisit, nonFatalFailures, runtimeFailure, redirectTarget, ...(fetchHistory && { fetchHistory }) };
  return { ...details, inherited, hasHttpCredential, retireQueue, rescheduleAt, retryAfterMs, isHopeless };
}
