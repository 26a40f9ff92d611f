import type { CrawlControl } from '../../crawl/index.js';

/** So many are listed in a moment. */
export const FEW_ENTRIES = 20_000;

/** A long report of a hurried launch. */
export class ReportSkipped extends Error {}

export function skipIfHurried(control: CrawlControl): void {
  if (control.isHurried) throw new ReportSkipped();
}

/** For a pass over entries that writes nothing, and so would not meet `skipIfHurried` otherwise. */
export function skipIfHurriedAfter(count: number, control: CrawlControl): void {
  if (count > FEW_ENTRIES) skipIfHurried(control);
}
