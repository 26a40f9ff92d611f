import { closeSync, fstatSync, openSync, readFileSync, readSync } from 'node:fs';
import { join } from 'node:path';
import { Catalogue, type ListedTable } from '../format/catalogue.js';
import { manifestName } from '../format/file-names.js';
import { LOG_BLOCK, logRecords } from '../format/log-records.js';

/** The tables of an open store, followed as LevelDB adds to its manifest. A state that is out of date is still whole. */
export class Levels {
  readonly #catalogue = new Catalogue();
  /** Those of level 0 overlap, and the newest comes first. Those of any other level are in the order of their keys. */
  readonly #levels: ListedTable[][] = [];
  #manifest: string | undefined;
  #appliedBytes = 0;

  constructor(private readonly folder: string) {}

  get firstLog(): number {
    return this.#catalogue.firstLog;
  }

  /** Returns the numbers of the tables that have gone. */
  catchUp(): number[] {
    this.#manifest ??= join(this.folder, manifestName(readFileSync(join(this.folder, 'CURRENT'))));
    const blockStart = this.#appliedBytes - (this.#appliedBytes % LOG_BLOCK);
    const edits = [...logRecords(bytesFrom(this.#manifest, blockStart), this.#appliedBytes - blockStart)];
    const changed = edits.flatMap(({ record }) => this.#catalogue.apply(record));
    if (edits.length > 0) this.#appliedBytes = blockStart + edits.at(-1)!.end;

    const { tables } = this.#catalogue;
    for (const level of new Set(changed.map((table) => table.level))) {
      const listed = new Set([...(this.#levels[level] ?? []), ...changed.filter((table) => table.level === level)]);
      const current = [...listed].filter((table) => tables.get(table.number) === table);
      this.#levels[level] = current.sort(level === 0 ? newestFirst : byLastEntry);
    }
    return changed.map(({ number }) => number).filter((number) => !tables.has(number));
  }

  /** The tables whose range holds the key, the newer first. */
  around(key: string): ListedTable[] {
    const found = (this.#levels[0] ?? []).filter(({ firstKey, lastKey }) => firstKey <= key && key <= lastKey);
    for (let level = 1; level < this.#levels.length; level++) {
      const table = firstThatReaches(this.#levels[level] ?? [], key);
      if (table !== undefined && table.firstKey <= key) found.push(table);
    }
    return found;
  }
}

const newestFirst = (a: ListedTable, b: ListedTable): number => b.number - a.number;

/** A key may have several entries, and a table may end between them. */
const byLastEntry = (a: ListedTable, b: ListedTable): number =>
  a.lastKey < b.lastKey ? -1 : a.lastKey > b.lastKey ? 1 : b.lastKeySequence - a.lastKeySequence;

function firstThatReaches(tables: ListedTable[], key: string): ListedTable | undefined {
  let low = 0;
  for (let high = tables.length; low < high;) {
    const middle = (low + high) >> 1;
    if (tables[middle]!.lastKey < key) low = middle + 1;
    else high = middle;
  }
  return tables[low];
}

function bytesFrom(path: string, start: number): Buffer {
  const descriptor = openSync(path, 'r');
  try {
    const bytes = Buffer.allocUnsafe(fstatSync(descriptor).size - start);
    return bytes.subarray(0, readSync(descriptor, bytes, 0, bytes.length, start));
  } finally {
    closeSync(descriptor);
  }
}
