import { bean } from '../../container/index.js';
import { BaseQueuePrecedence } from './base-queue-precedence.js';

/** Ranks a queue by the most urgent URI in it. */
@bean('org.archive.crawler.frontier.precedence.HighestUriQueuePrecedencePolicy')
export class HighestUriQueuePrecedence extends BaseQueuePrecedence {
  override readonly followsUris = true;
}
