import type { Page } from '../kafka/index.js';

/** Regroups pages so that each group has at most `size` records. A page that is cut says where its rest begins. */
export function* inShares(pages: readonly Page[], size: number): Generator<Page[]> {
  let share: Page[] = [];
  let room = size;
  for (const page of pages) {
    const { records } = page;
    let from = 0;
    for (; records.length - from > room; from += room, room = size, share = []) {
      const to = from + room;
      yield [...share, { ...page, records: records.slice(from, to), next: records[to]!.offset }];
    }
    share.push({ ...page, records: records.slice(from) });
    room -= records.length - from;
  }
  yield share;
}
