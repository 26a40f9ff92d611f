import { mkdir, rm } from 'node:fs/promises';
import { join } from 'node:path';
import { bytesOf, lastOfEach, mergeRuns, readRun, writeRun, type Run } from './runs.js';

export interface SortOptions {
  /** Gives a line's beginning. Of the lines that share one, only the greatest is kept. By default it is the whole line. */
  keyOf?: (line: string) => string;
  runBytes?: number;
  mostOpenRuns?: number;
}

/** What a string costs beyond its characters. */
const LINE_OVERHEAD = 32;

/** Sorts any number of lines by their UTF-8 bytes, in bounded memory. It owns its scratch folder. */
export class LineSorter {
  readonly #options: Required<SortOptions>;
  readonly #paths: string[] = [];
  #runCount = 0;
  #lines: string[] = [];
  #bytes = 0;
  #writing: Promise<void> = Promise.resolve();

  constructor(
    private readonly folder: string,
    options: SortOptions = {},
  ) {
    this.#options = { keyOf: (line) => line, runBytes: 16 << 20, mostOpenRuns: 128, ...options };
  }

  /** The line must hold no line feed. */
  add(line: string): void {
    const bytes = Buffer.byteLength(line);
    this.#lines.push(bytes === line.length ? line : Buffer.from(line).toString('latin1'));
    this.#bytes += bytes + LINE_OVERHEAD;
  }

  /** Call it now and then. If enough lines have gathered, they go to the disk while more are added. */
  async spill(): Promise<void> {
    if (this.#bytes < this.#options.runBytes) return;
    await this.#writing;
    this.#writing = this.#write(this.#takeLines());
    // Whoever waits for it next gets its error.
    this.#writing.catch(() => {});
  }

  /** Each chunk holds whole lines, with their line feeds. */
  async *sorted(): AsyncGenerator<Buffer, void> {
    await this.#writing;
    const { mostOpenRuns } = this.#options;
    while (this.#paths.length > mostOpenRuns) {
      const paths = this.#paths.splice(0, Math.min(mostOpenRuns, this.#paths.length - mostOpenRuns + 1));
      await this.#write(this.#merged(paths.map(readRun)));
      for (const path of paths) await rm(path);
    }
    const runs = [...this.#paths.map(readRun), this.#takeLines()];
    for await (const lines of this.#merged(runs)) yield bytesOf(lines);
  }

  async close(): Promise<void> {
    await this.#writing.catch(() => {});
    await rm(this.folder, { recursive: true, force: true });
  }

  #takeLines(): Run {
    const lines = this.#lines.sort();
    [this.#lines, this.#bytes] = [[], 0];
    return lastOfEach([lines], this.#options.keyOf);
  }

  #merged(runs: Run[]): Run {
    return lastOfEach(mergeRuns(runs), this.#options.keyOf);
  }

  async #write(run: Run): Promise<void> {
    const path = join(this.folder, `${this.#runCount++}.gz`);
    await mkdir(this.folder, { recursive: true });
    await writeRun(run, path);
    this.#paths.push(path);
  }
}
