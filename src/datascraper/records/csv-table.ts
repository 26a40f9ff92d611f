import type { Item, ScrapedRecord } from './read-result-file.js';

/** By the names that lead to a field, joined by `STEP`, since a name may hold a dot. */
type Row = Map<string, string>;

const STEP = '\0';
const OWN_COLUMNS = ['theme', 'bucket', 'clueid', 'fullpath'] as const;
/** A spreadsheet would run a cell that starts like this, also in the full-width forms. */
const FORMULA = /^[\t\r]|^\s*[=+\-@＝＋－＠]/;

/** Records as CSV. It must see all of them before it can give the header. */
export class CsvTable {
  readonly #fields = new Set<string>();
  /** An empty list of items looks like an empty value, and must not get a column for that alone. */
  readonly #filled = new Set<string>();

  see({ item }: ScrapedRecord): void {
    for (const row of rowsOf(item)) {
      for (const [name, value] of row) {
        this.#fields.add(name);
        if (value !== '') this.#filled.add(name);
      }
    }
  }

  header(): string {
    const fields = [...this.#fields];
    for (const name of fields) {
      if (!this.#filled.has(name) && fields.some((other) => other.startsWith(name + STEP))) this.#fields.delete(name);
    }
    const titles = new Set<string>(OWN_COLUMNS);
    for (const field of this.#fields) {
      const name = OWN_COLUMNS.some((own) => own === field) ? `item.${field}` : field.replaceAll(STEP, '.');
      let title = name;
      for (let count = 2; titles.has(title); count++) title = `${name} ${count}`;
      titles.add(title);
    }
    return lineOf([...titles]);
  }

  lines(record: ScrapedRecord): string {
    const own = OWN_COLUMNS.map((name) => String(record[name] ?? ''));
    return rowsOf(record.item)
      .map((row) => lineOf([...own, ...[...this.#fields].map((name) => row.get(name) ?? '')]))
      .join('');
  }
}

/** A row for each innermost item, which repeats the fields around it. */
function rowsOf(item: Item, prefix = ''): Row[] {
  const shared: Row = new Map();
  const inner = Object.entries(item).flatMap(([name, value]) => {
    if (typeof value !== 'string') return value.flatMap((nested) => rowsOf(nested, prefix + name + STEP));
    shared.set(prefix + name, value);
    return [];
  });
  return inner.length === 0 ? [shared] : inner.map((row) => new Map([...shared, ...row]));
}

function lineOf(cells: string[]): string {
  const quoted = (text: string): string =>
    /[",;\t\r\n]|^\s|\s$/.test(text) ? `"${text.replaceAll('"', '""')}"` : text;
  return `${cells.map((cell) => quoted(FORMULA.test(cell) ? `'${cell}` : cell)).join(',')}\r\n`;
}
