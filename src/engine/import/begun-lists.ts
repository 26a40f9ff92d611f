import type { Stats } from 'node:fs';
import { basename, join } from 'node:path';
import type { State } from '../../store/index.js';
import { isGone } from './action-inbox.js';
import type { ListProgress } from './import-uri-list.js';

interface BegunList {
  name: string;
  size: number;
  mtimeMs: number;
  progress: ListProgress;
}

/** How far each unfinished list of an action folder has been read, so that a later look or launch goes on from there. */
export class BegunLists {
  readonly #kept: { lists: BegunList[] };

  constructor(
    private readonly folder: string,
    state: State,
    stateName: string,
  ) {
    this.#kept = state.keep(stateName, { lists: [] });
  }

  get isEmpty(): boolean {
    return this.#kept.lists.length === 0;
  }

  /** The caller changes it in place. A file that has changed starts anew. */
  progressOf(file: string, { size, mtimeMs }: Stats): ListProgress {
    const name = basename(file);
    const begun = this.#kept.lists.find((list) => list.name === name);
    if (begun?.size === size && begun.mtimeMs === mtimeMs) return begun.progress;
    this.forget(file);
    const progress = { pass: 0, line: 0, taken: 0, outOfScope: 0, unusable: 0 };
    this.#kept.lists.push({ name, size, mtimeMs, progress });
    return progress;
  }

  forget(file: string): void {
    this.#kept.lists = this.#kept.lists.filter(({ name }) => name !== basename(file));
  }

  forgetGone(): void {
    this.#kept.lists = this.#kept.lists.filter(({ name }) => !isGone(join(this.folder, name)));
  }
}
