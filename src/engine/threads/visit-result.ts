import type { CrawlUri, UriData, Visit } from '../../crawl/index.js';

/** What most visits leave unset. */
type Rare = Partial<Visit>;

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

export function resultOf({ status, data, visit }: CrawlUri): VisitResult {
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
    rareOf(visit),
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
  if (result[14]) Object.assign(visit, result[14]);
}

function rareOf(visit: Visit): Rare | undefined {
  const { revisit, nonFatalFailures, runtimeFailure, redirectTarget } = visit;
  const { hasHttpCredential, retireQueue, rescheduleAt, retryAfterMs, isHopeless } = visit;
  const hasDetail = revisit ?? nonFatalFailures ?? runtimeFailure ?? redirectTarget;
  if (!(hasDetail !== undefined || hasHttpCredential || retireQueue || rescheduleAt || retryAfterMs || isHopeless))
    return undefined;
  const details = { revisit, nonFatalFailures, runtimeFailure, redirectTarget };
  return { ...details, hasHttpCredential, retireQueue, rescheduleAt, retryAfterMs, isHopeless };
}
