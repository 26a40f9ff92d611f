import { copyFileSync, existsSync, lstatSync, mkdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { timestamp14 } from '../java/index.js';

/** The time as 14 digits, or the first later second that no launch of this job has. */
export function newLaunchId(jobDir: string): string {
  let time = Date.now();
  while (existsSync(join(jobDir, timestamp14(time)))) time += 1000;
  return timestamp14(time);
}

/** The folder that keeps one launch's output, and copies of what it was launched from. */
export class LaunchFolder {
  readonly path: string;
  readonly #copied = new Set<string>();

  constructor(
    private readonly jobDir: string,
    private readonly launchId: string,
    private readonly warn: (message: string) => void,
  ) {
    this.path = join(jobDir, launchId);
    mkdirSync(this.path, { recursive: true });
  }

  linkAsLatest(): void {
    const link = join(this.jobDir, 'latest');
    try {
      if (lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink()) rmSync(link);
      symlinkSync(this.launchId, link, 'junction');
    } catch (error) {
      this.warn(`Could not link ${link} to this launch: ${(error as Error).message}`);
    }
  }

  /** If an input has changed since the launch began, both versions are kept. */
  keepCopyOf(file: string): void {
    if (this.#copied.has(file) || file.startsWith(this.path)) return;
    this.#copied.add(file);
    const copy = join(this.path, basename(file));
    if (!existsSync(copy)) copyFileSync(file, copy);
    else if (!readFileSync(copy).equals(readFileSync(file))) copyFileSync(file, `${copy}.${timestamp14(Date.now())}`);
  }
}
