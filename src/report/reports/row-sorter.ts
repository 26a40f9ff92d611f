import { closeSync, openSync, readSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { StringDecoder } from 'node:string_decoder';

const RUN_CHARS = 4_000_000;
const READ_BYTES = 32 * 1024;

/** A sort key under which higher counts come first. */
export const mostFirst = (count: number): string => String(9e12 - count);

/** Sorts any number of rows: in memory while they are few, and otherwise by merging sorted files. */
export class RowSorter {
  #rows: string[] = [];
  #chars = 0;
  readonly #runs: string[] = [];

  /** The caller removes the folder afterwards. `beforeRun` may throw, to give up a long sorting. */
  constructor(
    private readonly folder: string,
    private readonly beforeRun: () => void,
    private readonly runChars = RUN_CHARS,
  ) {}

  /** Neither the key nor the row may hold a control character. Rows with equal keys are sorted by their text. */
  add(key: string, row: string): void {
    // Joining makes one flat string, which takes a fraction of the memory of a concatenation.
    this.#rows.push([key, row].join('\0'));
    this.#chars += key.length + row.length;
    if (this.#chars < this.runChars) return;
    this.beforeRun();
    const run = join(this.folder, `run-${this.#runs.length}`);
    writeFileSync(run, `${this.#rows.sort().join('\n')}\n`);
    this.#runs.push(run);
    this.#rows = [];
    this.#chars = 0;
  }

  *sorted(): Generator<string> {
    const runs = [this.#rows.sort().values(), ...this.#runs.map(linesOf)];
    for (const keyed of merged(runs)) yield keyed.slice(keyed.indexOf('\0') + 1);
  }
}

function merged(runs: IterableIterator<string>[]): IterableIterator<string> {
  const half = runs.length >> 1;
  return half === 0 ? runs[0]! : mergedPair(merged(runs.slice(0, half)), merged(runs.slice(half)));
}

function* mergedPair(left: IterableIterator<string>, right: IterableIterator<string>): Generator<string> {
  let next = right.next();
  for (const row of left) {
    for (; !next.done && next.value < row; next = right.next()) yield next.value;
    yield row;
  }
  for (; !next.done; next = right.next()) yield next.value;
}

/** The file is open only during a read, so the number of runs is not bound by the limit on open files. */
function* linesOf(path: string): Generator<string> {
  const buffer = Buffer.allocUnsafe(READ_BYTES);
  const decoder = new StringDecoder();
  let partial = '';
  for (let position = 0, count; (count = readAt(path, buffer, position)) > 0; position += count) {
    const lines = (partial + decoder.write(buffer.subarray(0, count))).split('\n');
    partial = lines.pop()!;
    yield* lines;
  }
}

function readAt(path: string, buffer: Buffer, position: number): number {
  const descriptor = openSync(path, 'r');
  try {
    return readSync(descriptor, buffer, 0, buffer.length, position);
  } finally {
    closeSync(descriptor);
  }
}
