import { Status, type CrawlUri, type Disposition } from '../crawl/index.js';

const NETWORK_FAULTS = new Set<number>([Status.ConnectFailed, Status.ConnectLost, Status.DomainUnresolvable]);

const DISREGARDED = new Set<number>([
  Status.RobotsPrecluded,
  Status.BlockedByCustomProcessor,
  Status.OutOfScope,
  Status.BlockedByUser,
  Status.TooManyEmbedHops,
  Status.TooManyLinkHops,
  Status.DeletedByUser,
]);

/** Only after these does a retry wait. */
export const isNetworkFault = (status: number): boolean => NETWORK_FAULTS.has(status);

/** Deferrals use up attempts too, as in Heritrix. */
export function dispositionOf(uri: CrawlUri, maxAttempts: number): Disposition {
  if (uri.attempts < maxAttempts && deservesRetry(uri)) return 'retried';
  if (uri.isSuccess) return 'succeeded';
  return DISREGARDED.has(uri.status) ? 'disregarded' : 'failed';
}

function deservesRetry({ status, visit }: CrawlUri): boolean {
  if (visit.retryAfterMs > 0 || visit.isHopeless) return !visit.isHopeless;
  if (status === 401) return visit.hasHttpCredential;
  if (status === Status.Unattempted) return visit.retireQueue;
  return status === Status.Deferred || isNetworkFault(status);
}
