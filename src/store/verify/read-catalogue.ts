import { ByteReader } from './byte-reader.js';
import { logRecords } from './log-records.js';

const Field = { Comparator: 1, FirstLog: 2, LastSequence: 4, CompactPointer: 5, DeletedTable: 6, NewTable: 7 } as const;

/** The files that make up a store. */
export interface Catalogue {
  /** Logs with a lower number are in the tables already. */
  firstLog: number;
  /** LevelDB numbers every change. */
  lastSequence: number;
  /** Sizes by number. */
  tables: Map<number, number>;
}

/** Adds up the edits in LevelDB's MANIFEST file. */
export function readCatalogue(file: Buffer): Catalogue {
  const catalogue: Catalogue = { firstLog: -1, lastSequence: 0, tables: new Map() };
  for (const record of logRecords(file)) {
    for (const edit = new ByteReader(record); edit.hasMore;) {
      const [field, value] = [edit.varint(), edit.varint()];
      if (field === Field.FirstLog) catalogue.firstLog = value;
      else if (field === Field.LastSequence) catalogue.lastSequence = value;
      else if (field === Field.Comparator) edit.take(value);
      else if (field === Field.CompactPointer) edit.take();
      else if (field === Field.DeletedTable) catalogue.tables.delete(edit.varint());
      else if (field === Field.NewTable) {
        catalogue.tables.set(edit.varint(), edit.varint());
        // Its first and last key.
        edit.take();
        edit.take();
      }
    }
  }
  if (catalogue.firstLog < 0) throw new Error('is cut short');
  return catalogue;
}
