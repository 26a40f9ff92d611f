import type { CrawlControl } from '../../crawl/index.js';
import { skipIfHurriedAfter } from './hurry.js';

/** Stops reading at `most`. In a hurried launch it throws `ReportSkipped` if the items are many. */
export async function countOf(items: AsyncIterable<unknown>, control: CrawlControl, most = Infinity): Promise<number> {
  const iterator = items[Symbol.asyncIterator]();
  let count = 0;
  try {
    while (count < most && !(await iterator.next()).done) if (++count < most) skipIfHurriedAfter(count, control);
  } finally {
    await iterator.return?.();
  }
  return count;
}
