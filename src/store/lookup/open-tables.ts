import { closeSync, openSync, readSync } from 'node:fs';
import type { ListedTable } from '../format/catalogue.js';
import { numberedFile } from '../format/file-names.js';
import { TableDamage, type ReadBytes } from '../format/table-layout.js';
import { damageIn } from '../store-error.js';
import type { Entry } from './find-entry.js';
import type { SoughtKey } from './sought-key.js';
import { TableFile } from './table-file.js';

const MOST_DESCRIPTORS = 64;

/** Keeps the indexes of the tables that were used last, and fewer of their files open. */
export class OpenTables {
  /** By number, in the order of their last use. */
  readonly #tables = new Map<number, TableFile>();
  readonly #descriptors = new Map<number, number>();
  readonly #everOpened = new WeakSet<ListedTable>();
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
      for (const oldest of this.#tables.keys()) {
        if (this.#indexBytes <= this.mostIndexBytes) break;
        this.drop(oldest);
      }
      const read: ReadBytes = (start, length) => this.#read(number, size, start, length);
      table = new TableFile(read, size, !this.#everOpened.has(listed));
      this.#everOpened.add(listed);
      this.#indexBytes += table.indexBytes;
    }
    this.#tables.delete(number);
    this.#tables.set(number, table);
    return table;
  }

  #read(number: number, size: number, start: number, length: number): Buffer {
    if (start >= size) throw new TableDamage('names a block beyond its end');
    const bytes = Buffer.allocUnsafe(Math.min(length, size - start));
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
    if (descriptor !== undefined) closeSync(descriptor);
  }
}
