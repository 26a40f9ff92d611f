import type { ClassicLevel } from 'classic-level';
import { KeyFilter } from '../key-filter.js';
import { StoreError } from '../store-error.js';
import { Levels } from './levels.js';
import { OpenTables } from './open-tables.js';
import { soughtKey, type SoughtKey } from './sought-key.js';

/**
 * A new filter begins whenever one of LevelDB's logs has gone into a table. At most two logs are waiting for that, so the
 * keys of a filter that has ended are in tables two such events later.
 */
const RECENT_FILTERS = 3;
const RECENT_FILTER_BYTES = 1 << 20;
/** Enough for a key of each block in about 4 GB of tables. */
const MOST_INDEX_BYTES = 64 << 20;

/**
 * Looks keys up in a LevelDB until it is next closed, mostly by reading its tables directly.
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
  #trustsLevels = false;

  constructor(
    private readonly level: Pick<ClassicLevel, 'location' | 'status' | 'getSync'>,
    mostIndexBytes = MOST_INDEX_BYTES,
  ) {
    this.#levels = new Levels(level.location);
    this.#tables = new OpenTables(level.location, mostIndexBytes);
  }

  get(key: string): string | undefined {
    if (this.level.status === 'open' && !this.#recent.some((filter) => filter.mayHave(key))) {
      try {
        if (this.#trustsLevels || this.#catchUp()) return this.#fromTables(soughtKey(key));
      } catch (error) {
        // LevelDB would not notice a bad checksum.
        if (error instanceof StoreError) throw error;
        // Mostly, a compaction has removed the table.
        this.#trustsLevels = false;
      }
    }
    // classic-level 3.0 can cut a text key short at a character of several bytes.
    if (Buffer.byteLength(key) === key.length) return this.level.getSync(key);
    return this.level.getSync<Buffer, string>(Buffer.from(key), { keyEncoding: 'buffer' });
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
      const entry = this.#tables.find(table, key);
      if (entry !== undefined) return entry.isDeletion ? undefined : entry.value.toString();
    }
    return undefined;
  }

  #catchUp(): boolean {
    try {
      for (const number of this.#levels.catchUp()) this.#tables.drop(number);
      return (this.#trustsLevels = true);
    } catch {
      // Say, for want of a file descriptor. The filters stay, and LevelDB answers.
      return (this.#trustsLevels = false);
    }
  }
}
