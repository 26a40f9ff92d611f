import { bean, int, perUri, type Overlaid } from '../../container/index.js';
import type { WorkQueue } from '../work-queue.js';

/** Gives every queue the same precedence; a sheet can set another. Lower goes first. */
@bean('org.archive.crawler.frontier.precedence.BaseQueuePrecedencePolicy')
export class BaseQueuePrecedence {
  readonly basePrecedence = perUri(int, 3, 'The precedence of a queue; lower goes first.');

  /** Whether the best precedence among the queue's URIs is added to the verdict. */
  readonly followsUris: boolean = false;

  /** Asked when a queue is made, and when it goes on without a pause after a URI. */
  evaluate(_queue: WorkQueue, uri: Overlaid): number {
    return this.basePrecedence.for(uri);
  }
}
