import { basename, join } from 'node:path';
import type { MainContext, OutputFile } from '../../crawl/index.js';
import { timestamp14 } from '../../java/index.js';
import { BoundedCache } from '../../store/index.js';

const REMEMBERED_URIS = 100_000;

export interface Diversion {
  target: string;
  url: string;
  line: string;
}

interface Naming {
  folder: string;
  localName: string;
  rotationDigits: number;
}

/** A file for each other crawler and period. It ends in `.open` while it grows, and in `.divert` afterwards. */
export class DiversionLogs {
  readonly #files = new Map<string, OutputFile>();
  readonly #recent = new BoundedCache<string, true>(REMEMBERED_URIS);
  readonly #kept: { period: string; open: [target: string, path: string][] };

  constructor(
    private readonly main: MainContext,
    stateName: string,
    private readonly naming: Naming,
  ) {
    this.#kept = main.state.keep(stateName, { period: '', open: [] });
    for (const [target, path] of this.#kept.open) {
      // The folder may have been edited, or the job moved.
      const file = main.files.reopen(path) ?? main.files.reopen(join(naming.folder, basename(path)));
      if (file) this.#files.set(target, file);
    }
  }

  write({ target, url, line }: Diversion): void {
    if (this.#recent.get(url)) return;
    this.#recent.set(url, true);
    this.rotate();
    (this.#files.get(target) ?? this.#open(target)).append(`${line}\n`);
  }

  /** Closes the files if their period is over. */
  rotate(): void {
    const period = timestamp14(Date.now()).slice(0, this.naming.rotationDigits);
    if (period !== this.#kept.period) this.close();
    this.#kept.period = period;
  }

  close(): void {
    for (const file of this.#files.values()) file.close(file.path.replace(/\.open$/, '.divert'));
    this.#files.clear();
    this.#kept.open = [];
  }

  /** An earlier run in the same period keeps its file. */
  #open(target: string): OutputFile {
    const { folder, localName } = this.naming;
    for (let serial = 1; ; serial++) {
      const stem = `${this.#kept.period}${serial > 1 ? `.${serial}` : ''}-${localName}-to-${target}`;
      if (['divert', 'open'].some((ending) => this.main.files.isTaken(join(folder, `${stem}.${ending}`)))) continue;
      const file = this.main.files.open(join(folder, `${stem}.open`));
      this.#files.set(target, file);
      this.#kept.open.push([target, file.path]);
      return file;
    }
  }
}
