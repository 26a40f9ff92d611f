import { bean, mapped, perUri, string, ValueError, type Overlaid } from '../../container/index.js';
import type { WorkQueue } from '../work-queue.js';
import { BaseQueuePrecedence } from './base-queue-precedence.js';

const counts = mapped(string, (text) => {
  const numbers = text.split(',').map(Number);
  if (numbers.every((count) => Number.isInteger(count) && count >= 0) && numbers.at(-1)! > 0) return numbers;
  throw new ValueError(`"${text}" is not a list of counts`, 'Write it like 100,1000, and end with a count above 0.');
});

/** Moves a queue back by one rank each time that it has had a further number of successes. */
@bean('org.archive.crawler.frontier.precedence.SuccessCountsQueuePrecedencePolicy')
export class SuccessCountsQueuePrecedence extends BaseQueuePrecedence {
  readonly incrementCounts = perUri(counts, '100,1000', 'The successes that each rank lasts; the last count repeats.');

  override evaluate(queue: WorkQueue, uri: Overlaid): number {
    const steps = this.incrementCounts.for(uri);
    let left = queue.tally.successes;
    let ranks = 0;
    while (ranks < steps.length - 1 && left >= steps[ranks]!) left -= steps[ranks++]!;
    if (ranks === steps.length - 1) ranks += Math.floor(left / steps[ranks]!);
    return super.evaluate(queue, uri) + ranks;
  }
}
