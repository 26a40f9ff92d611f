import { copyFileSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { timestamp17 } from '../../java/index.js';
import { makeWhole } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';
import { isUnchanged } from './has-arrived.js';

/** The texts to keep beside a script that is done, by the extension of their files. */
export type ScriptResults = { out?: string; exception?: string };

interface Move {
  from: string;
  to: string;
  unwritten: ScriptResults;
}

/** Where action files go once they have been acted on. Each leaves a link in `done` where it was. */
export class DoneFolder {
  /** Moves that failed. Their files must not act again at every look. */
  readonly #stuck = new Map<string, { move: Move; changedAt: number }>();

  constructor(
    private readonly path: string,
    private readonly log: EngineContext['log'],
  ) {}

  /** Moves the file unless it has changed since it was `found`. Gives its path here, which its results extend. */
  take(file: string, found: Stats, results: ScriptResults = {}): string {
    const move = {
      from: file,
      to: join(this.path, `${timestamp17(Date.now())}.${basename(file)}`),
      unwritten: results,
    };
    try {
      // Results come first, so that whoever waits for the file finds them.
      this.#writeResults(move);
      if (isUnchanged(file, found)) this.#move(move);
      else if (changeTime(file) !== undefined) this.log('WARNING', `${file} changed while it ran, and will run again.`);
    } catch (error) {
      if (isUnchanged(file, found)) this.#stuck.set(file, { move, changedAt: changeTime(file) ?? 0 });
      this.log('SEVERE', `${file} could not be moved to ${this.path}: ${(error as Error).message}`);
    }
    return move.to;
  }

  /** True for a file that was acted on, and only waits to be moved. */
  isOwed(file: string): boolean {
    return this.#stuck.has(file) && this.#stuck.get(file)?.changedAt === changeTime(file);
  }

  retryMoves(): void {
    for (const [file, { move }] of this.#stuck) {
      try {
        if (this.isOwed(file)) {
          this.#writeResults(move);
          this.#move(move);
        }
        this.#stuck.delete(file);
      } catch {
        // Its first failure raised an alert.
      }
    }
  }

  #writeResults(move: Move): void {
    mkdirSync(this.path, { recursive: true });
    for (const [extension, text] of Object.entries(move.unwritten)) {
      try {
        makeWhole(`${move.to}.${extension}`, (draft) => writeFileSync(draft, text, { flush: true }));
      } catch (error) {
        this.log('SEVERE', `Could not write ${move.to}.${extension}: ${(error as Error).message}`);
      }
    }
    move.unwritten = {};
  }

  #move({ from, to }: Move): void {
    try {
      renameSync(from, to);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      makeWhole(to, (draft) => copyFileSync(from, draft));
      rmSync(from);
    }
    const links = join(dirname(from), 'done');
    if (links === this.path) return;
    try {
      mkdirSync(links, { recursive: true });
      symlinkSync(to, join(links, basename(to)));
    } catch (error) {
      this.log('WARNING', `Could not link ${to} from ${links}: ${(error as Error).message}`);
    }
  }
}

/** Unlike the time of modification, no copy can keep it. */
const changeTime = (file: string): number | undefined => statSync(file, { throwIfNoEntry: false })?.ctimeMs;
