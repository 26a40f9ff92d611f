import { perUri, string } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';

/** Names the queue of each URI. */
export abstract class QueuePolicy {
  readonly forceQueueAssignment = perUri(string, '', 'A queue to use in place of the one that the address implies.');

  abstract queueKeyOf(uri: CrawlUri): string;
}
