import { ByteReader } from './byte-reader.js';
import { KEY_TAIL } from './table-layout.js';

const Field = { Comparator: 1, FirstLog: 2, LastSequence: 4, CompactPointer: 5, DeletedTable: 6, NewTable: 7 } as const;

export interface ListedTable {
  number: number;
  level: number;
  size: number;
  /** Keys with one character for each byte, so that they compare as LevelDB compares them. */
  firstKey: string;
  lastKey: string;
  /** The number of the change that its last entry holds. */
  lastKeySequence: number;
}

/** The files that make up a store: the sum of the edits in LevelDB's MANIFEST file. */
export class Catalogue {
  /** Logs with a lower number are in the tables already. */
  firstLog = -1;
  /** LevelDB numbers every change. */
  lastSequence = 0;
  readonly tables = new Map<number, ListedTable>();

  /** Returns the tables that the edit removes or adds. One that moves to another level is among them twice. */
  apply(record: Buffer): ListedTable[] {
    const changed = [];
    for (const edit = new ByteReader(record); edit.hasMore;) {
      const [field, value] = [edit.varint(), edit.varint()];
      if (field === Field.FirstLog) this.firstLog = value;
      else if (field === Field.LastSequence) this.lastSequence = value;
      else if (field === Field.Comparator) edit.take(value);
      else if (field === Field.CompactPointer) edit.take();
      else if (field === Field.DeletedTable) {
        const table = this.tables.get(edit.varint());
        if (table === undefined) continue;
        this.tables.delete(table.number);
        changed.push(table);
      } else if (field === Field.NewTable) {
        const table = readTable(value, edit);
        this.tables.set(table.number, table);
        changed.push(table);
      }
    }
    return changed;
  }
}

function readTable(level: number, edit: ByteReader): ListedTable {
  const [number, size, first, last] = [edit.varint(), edit.varint(), edit.take(), edit.take()];
  return {
    number,
    level,
    size,
    firstKey: first.toString('latin1', 0, first.length - KEY_TAIL),
    lastKey: last.toString('latin1', 0, last.length - KEY_TAIL),
    lastKeySequence: Number(last.readBigUInt64LE(last.length - KEY_TAIL) >> 8n),
  };
}
