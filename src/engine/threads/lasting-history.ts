import type { CrawlUri, PastFetch } from '../../crawl/index.js';

/**
 * The fetch history that a URI takes to its next visit, if this one has changed it. As in Heritrix, a failed attempt
 * takes the place of the last capture, so the retry is fetched whole. Unlike there, it leaves nothing for a revisit to
 * refer to. A reply that is only backed off from leaves no trace.
 */
export function lastingHistoryOf({ isSuccess, status, visit }: CrawlUri): PastFetch[] | undefined {
  const { fetchHistory, fetchBegan } = visit;
  if (fetchHistory?.[0]?.fetchBegan !== fetchBegan || visit.retryAfterMs > 0) return undefined;
  if (!isSuccess) return [{ status, fetchBegan }, ...fetchHistory.slice(1)];
  return visit.rescheduleAt > 0 ? fetchHistory : undefined;
}
