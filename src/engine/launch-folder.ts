import {
  copyFileSync,
  lstatSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  renameSync,
  rmSync,
  statSync,
  symlinkSync,
} from 'node:fs';
import { basename, join } from 'node:path';
import { timestamp14 } from '../java/index.js';
import { exists } from '../store/index.js';

/** The time as 14 digits, or the first later second that no launch of this job has. */
export function newLaunchId(jobDir: string): string {
  let time = Date.now();
  while (exists(join(jobDir, timestamp14(time)))) time += 1000;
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
      const isLink = lstatSync(link, { throwIfNoEntry: false })?.isSymbolicLink();
      // Someone may be following the logs of a continued launch through it.
      if (isLink && readlinkSync(link) === this.launchId) return;
      if (isLink) rmSync(link);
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
    const versions = readdirSync(this.path)
      .map((name) => join(this.path, name))
      .filter((path) => path.startsWith(copy) && /^(\.\d{14})?$/.test(path.slice(copy.length)));
    if (versions.some((version) => haveSameBytes(version, file))) return;
    // Half a copy must not pass for an earlier version. One that a crash has left may be read-only, like its source.
    rmSync(`${copy}.part`, { force: true });
    copyFileSync(file, `${copy}.part`);
    renameSync(`${copy}.part`, versions.length === 0 ? copy : `${copy}.${timestamp14(Date.now())}`);
  }
}

const haveSameBytes = (a: string, b: string): boolean =>
  statSync(a).size === statSync(b).size && readFileSync(a).equals(readFileSync(b));
