import type { ClassicLevel } from 'classic-level';
import { KeyFilter } from '../key-filter.js';
import { Levels } from './levels.js';
import { OpenTables } from './open-tables.js';
import { soughtKey, type SoughtKey } from './sought-key.js';

/** LevelDB holds at most two write buffers that are not in its tables yet, and a filter may span parts of both. */
const RECENT_FILTERS = 3;
const RECENT_FILTER_BYTES = 1 << 20;

/**
 * Looks keys up in a LevelDB from its opening to its closing, mostly by reading its tables directly.
 * LevelDB's own lookup rewrites at least 16 KB whenever it passes over a table, which nearly each does in a large store,
 * and it cannot be told not to. So it is asked only for the keys that were written lately, and if a read here fails.
 */
export class Lookup {
  readonly #levels: Levels;
  readonly #tables: OpenTables;
  /** The newest comes first. Opening a store puts all that it held into tables. */
  #recent = [new KeyFilter(RECENT_FILTER_BYTES)];
  /** The store's first log when the newest filter began. */
  #firstLog: number | undefined;
  #isCaughtUp = false;

  constructor(private readonly level: Pick<ClassicLevel, 'location' | 'getSync'>) {
    this.#levels = new Levels(level.location);
    this.#tables = new OpenTables(level.location);
  }

  get(key: string): string | undefined {
    if (!this.#recent.some((filter) => filter.mayHave(key))) {
      try {
        if (this.#isCaughtUp || this.#catchUp()) return this.#fromTables(soughtKey(key));
      } catch {
        // Mostly, a compaction has removed the table. LevelDB reports any real fault itself.
        this.#isCaughtUp = false;
      }
    }
    return this.level.getSync(key);
  }

  beforeWriting(key: string): void {
    this.#recent[0]!.add(key);
  }

  /** Call it only while no write is in progress. */
  afterWriting(): void {
    if (!this.#catchUp() || this.#firstLog === this.#levels.firstLog) return;
    this.#firstLog = this.#levels.firstLog;
    this.#recent = [new KeyFilter(RECENT_FILTER_BYTES), ...this.#recent].slice(0, RECENT_FILTERS);
  }

  close(): void {
    this.#tables.closeFiles();
  }

  #fromTables(key: SoughtKey): string | undefined {
    for (const table of this.#levels.around(key.text)) {
      const entry = this.#tables.get(table).find(key);
      if (entry !== undefined) return entry.isDeletion ? undefined : entry.value.toString();
    }
    return undefined;
  }

  #catchUp(): boolean {
    try {
      for (const number of this.#levels.catchUp()) this.#tables.drop(number);
      return (this.#isCaughtUp = true);
    } catch {
      // Say, for want of a file descriptor. The filters stay, and LevelDB answers.
      return (this.#isCaughtUp = false);
    }
  }
}
