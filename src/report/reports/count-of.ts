import type { CrawlControl } from '../../crawl/index.js';
import { FEW_ENTRIES, skipIfHurried } from './hurry.js';

/** Stops reading at `most`. In a hurried launch it throws `ReportSkipped` if the entries are many. */
export async function countOf<T>(
  entries: AsyncIterable<T>,
  control: CrawlControl,
  { each, most = Infinity }: { each?: (entry: T) => void; most?: number } = {},
): Promise<number> {
  let count = 0;
  if (most === 0) return count;
  for await (const entry of entries) {
    each?.(entry);
    if (++count === most) break;
    if (count > FEW_ENTRIES) skipIfHurried(control);
  }
  return count;
}
