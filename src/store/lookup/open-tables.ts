import { closeSync, openSync, readSync } from 'node:fs';
import type { ListedTable } from '../format/catalogue.js';
import { numberedFile } from '../format/file-names.js';
import { TableDamage, type ReadBytes } from '../format/table-layout.js';
import { damageIn } from '../store-error.js';
import type { Entry } from './find-entry.js';
import type { SoughtKey } from './sought-key.js';
import { TableFile } from './table-file.js';
import type { FilterSums } from './table-filters.js';

const MOST_DESCRIPTORS = 64;
const THINNING = 4;
/** One filter in a hundred errs, and each error costs the reading of a block. */
const MOST_BLOCKS_PER_GROUP = 64;
/** Indexes that cannot be thinned further get so many times the room. */
const ROOM_OF_THINNEST = 4;

/**
 * Keeps the indexes of the tables, and a few of their files open. Reading an index again costs as much as dozens of
 * lookups. So when the indexes outgrow their room, they are made thinner, and only the thinnest make way for each other.
 */
export class OpenTables {
  /** By number, in the order of their last use. */
  readonly #tables = new Map<number, TableFile>();
  readonly #descriptors = new Map<number, number>();
  #filterSums = new WeakMap<ListedTable, FilterSums>();
  #blocksPerGroup = 1;
  #indexBytes = 0;

  constructor(
    private readonly folder: string,
    private readonly mostIndexBytes: number,
  ) {}

  find(table: ListedTable, key: SoughtKey): Entry | undefined {
    try {
      return this.#use(table).find(key);
    } catch (error) {
      throw error instanceof TableDamage
        ? damageIn(numberedFile(this.folder, table.number, 'ldb'), error.message)
        : error;
    }
  }

  drop(number: number): void {
    this.#indexBytes -= this.#tables.get(number)?.indexBytes ?? 0;
    this.#tables.delete(number);
    this.#closeFile(number);
  }

  closeFiles(): void {
    for (const number of this.#descriptors.keys()) this.#closeFile(number);
  }

  #use(listed: ListedTable): TableFile {
    const { number, size } = listed;
    let table = this.#tables.get(number);
    if (table === undefined) {
      this.#makeRoom();
      const read: ReadBytes = (start, length) => this.#read(number, size, start, length);
      table = new TableFile(read, size, this.#blocksPerGroup, this.#filterSums.get(listed));
      this.#filterSums.set(listed, table.filterSums);
      this.#indexBytes += table.indexBytes;
    }
    this.#tables.delete(number);
    this.#tables.set(number, table);
    return table;
  }

  #makeRoom(): void {
    if (this.#indexBytes <= this.mostIndexBytes) return;
    const mayThin = this.#blocksPerGroup < MOST_BLOCKS_PER_GROUP;
    if (mayThin) [this.#blocksPerGroup, this.#filterSums] = [THINNING * this.#blocksPerGroup, new WeakMap()];
    for (const oldest of this.#tables.keys()) {
      if (!mayThin && this.#indexBytes <= ROOM_OF_THINNEST * this.mostIndexBytes) break;
      this.drop(oldest);
    }
  }

  #read(number: number, size: number, start: number, length: number): Buffer {
    if (start >= size) throw new TableDamage('names a block beyond its end');
    // One from Node's pool would keep all its neighbours alive while a table holds it.
    const bytes = Buffer.allocUnsafeSlow(Math.min(length, size - start));
    if (readSync(this.#descriptorOf(number), bytes, 0, bytes.length, start) < bytes.length)
      throw new TableDamage('is cut short');
    return bytes;
  }

  #descriptorOf(number: number): number {
    let descriptor = this.#descriptors.get(number);
    if (descriptor !== undefined) return descriptor;
    if (this.#descriptors.size === MOST_DESCRIPTORS) this.#closeFile(this.#descriptors.keys().next().value!);
    descriptor = openSync(numberedFile(this.folder, number, 'ldb'), 'r');
    this.#descriptors.set(number, descriptor);
    return descriptor;
  }

  #closeFile(number: number): void {
    const descriptor = this.#descriptors.get(number);
    this.#descriptors.delete(number);
    this.#tables.get(number)?.forgetBlocks();
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
