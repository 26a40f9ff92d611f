import { copyFileSync, mkdirSync, renameSync, rmSync, statSync, symlinkSync, writeFileSync, type Stats } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { timestamp17 } from '../../java/index.js';
import { exists, makeWhole } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';
import { isUnchanged } from './has-arrived.js';

/** The texts to keep beside a script that is done, by the extension of their files. */
export type ScriptResults = { out?: string; exception?: string };

export type Fate = 'moved' | 'stuck' | 'changed' | 'gone';

interface Move {
  from: string;
  to: string;
  /** The file as it was when it was acted on. */
  found: Stats;
  unwritten: Map<string, string>;
  /** To another file system, so that only the removal is left. */
  isCopied?: boolean;
}

/** Where action files go once they have been acted on. Each leaves a link in `done` where it was. */
export class DoneFolder {
  /** Moves that failed. Their files must not act again at every look. */
  readonly #stuck = new Map<string, Move>();
  /** Moves that failed, and whose files have since changed or gone. Only their results are still due. */
  readonly #outdated = new Set<Move>();

  constructor(
    private readonly path: string,
    private readonly log: EngineContext['log'],
    private readonly now: () => number = Date.now,
  ) {}

  /** Moves the file unless it has changed since it was `found`. `path` is where it is then. */
  take(file: string, found: Stats, results: ScriptResults = {}): { fate: Fate; path: string } {
    const to = join(this.path, `${timestamp17(this.now())}.${basename(file)}`);
    const move = { from: file, to, found, unwritten: new Map(Object.entries(results)) };
    try {
      if (this.#deliver(move)) return { fate: 'moved', path: to };
    } catch (error) {
      this.log('SEVERE', `${file} could not be moved to ${this.path}: ${(error as Error).message}`);
      if (isUnchanged(file, found)) {
        const earlier = this.#stuck.get(file);
        if (earlier) this.#outdated.add(earlier);
        this.#stuck.set(file, move);
        return { fate: 'stuck', path: file };
      }
      this.#outdated.add(move);
    }
    if (!exists(file)) return { fate: 'gone', path: file };
    this.log('WARNING', `${file} changed while it ran, and will run again.`);
    return { fate: 'changed', path: file };
  }

  /** True for a file that was acted on, and only waits to be moved. */
  isOwed(file: string): boolean {
    const stuck = this.#stuck.get(file);
    if (stuck === undefined) return false;
    const current = statSync(file, { throwIfNoEntry: false });
    return current !== undefined && identityOf(current) === identityOf(stuck.found);
  }

  /** Outdated results come first, since an empty action folder tells the operator that all is there. */
  retryMoves(): void {
    for (const move of this.#outdated) if (this.#writeResults(move).length === 0) this.#outdated.delete(move);
    for (const [file, move] of this.#stuck) {
      try {
        if (this.isOwed(file)) this.#deliver(move);
        else if (this.#writeResults(move).length > 0) this.#outdated.add(move);
        this.#stuck.delete(file);
      } catch {
        // Its first failure raised an alert.
      }
    }
  }

  /** The last try. */
  finish(): void {
    this.retryMoves();
    for (const move of [...this.#outdated, ...this.#stuck.values()])
      for (const failure of this.#writeResults(move)) this.log('SEVERE', failure);
  }

  /** Results come first, so that whoever waits for the file finds them. They are given up only if nothing is left to retry. */
  #deliver(move: Move): boolean {
    const failures = this.#writeResults(move);
    const moves = isUnchanged(move.from, move.found);
    if (moves) this.#move(move);
    for (const failure of failures) this.log('SEVERE', failure);
    return moves;
  }

  #writeResults({ to, unwritten }: Move): string[] {
    const failures = [];
    for (const [extension, text] of unwritten) {
      try {
        mkdirSync(this.path, { recursive: true });
        makeWhole(`${to}.${extension}`, (draft) => writeFileSync(draft, text, { flush: true }));
        unwritten.delete(extension);
      } catch (error) {
        failures.push(`Could not write ${to}.${extension}: ${(error as Error).message}`);
      }
    }
    return failures;
  }

  #move(move: Move): void {
    const { from, to } = move;
    mkdirSync(this.path, { recursive: true });
    try {
      renameSync(from, to);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      if (!move.isCopied || !exists(to)) makeWhole(to, (draft) => copyFileSync(from, draft));
      move.isCopied = true;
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

/** A new copy has another, even with the same size and date. A `chmod` or `chown` that repairs the folder leaves it alone. */
const identityOf = ({ ino, birthtimeMs, size, mtimeMs }: Stats): string => `${ino} ${birthtimeMs} ${size} ${mtimeMs}`;
