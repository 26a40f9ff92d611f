import { boolean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { bucketOf } from './bucket-of.js';
import { QueuePolicy } from './queue-policy.js';

export const DEFAULT_QUEUE = 'default...';
const WHOIS_QUEUE = 'whois...';

/** Names queues after the host and port. A prerequisite joins the queue of the URI that waits for it. */
export abstract class AuthorityQueuePolicy extends QueuePolicy {
  readonly deferToPrevious = perUri(boolean, true, 'A URI that has a queue keeps it.');
  readonly parallelQueues = perUri(int, 1, 'How many queues share one site, by the first folder of the path.');
  readonly parallelQueuesRandomAssignment = perUri(boolean, false, 'Shares a site out by the whole URI instead.');

  queueKeyOf(uri: CrawlUri): string {
    if (uri.queueKey !== '' && this.deferToPrevious.for(uri)) return uri.queueKey;
    if (uri.uri.scheme === 'whois') return WHOIS_QUEUE;
    const key = this.forceQueueAssignment.for(uri) || this.siteKeyOf(uri);
    return key === '' ? DEFAULT_QUEUE : key + this.parallelSuffixOf(uri);
  }

  /** Empty if the URI has no site. */
  protected abstract siteKeyOf(uri: CrawlUri): string;

  protected parallelSuffixOf(uri: CrawlUri): string {
    const queues = this.parallelQueues.for(uri);
    if (queues <= 1) return '';
    const { href, path } = uri.policyBasis;
    const basis = this.parallelQueuesRandomAssignment.for(uri)
      ? href
      : path.slice(1, Math.max(path.indexOf('/', 1), 0));
    const bucket = basis === '' ? 0 : bucketOf(basis, queues);
    return bucket === 0 ? '' : `+${bucket}`;
  }
}
