import { hash } from 'node:crypto';
import { createWriteStream, lstatSync, mkdirSync, readdirSync } from 'node:fs';
import { rename, rm } from 'node:fs/promises';
import { join, sep } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { syncFolder, syncFoldersUpward } from '../store/index.js';

const UNSAFE = sep === '/' ? /[/\0]/g : /[/\\:\0]/g;
const percentEscape = (character: string): string => `%${Buffer.from(character).toString('hex').toUpperCase()}`;

/** Text without the characters that would end a file name. */
export const withoutSeparators = (text: string): string => text.replace(UNSAFE, percentEscape);

const safeName = (name: string): string => (/^\.\.?$/.test(name) ? `%2E${name.slice(1)}` : withoutSeparators(name));

/**
 * A folder for files that are named after crawled text. No name leads out of it, and no symbolic link within it is
 * followed. Several threads may work in it at once.
 */
export class OutputFolder {
  private constructor(
    readonly path: string,
    /** Whether it was created just now. */
    readonly isNew: boolean,
    private readonly foldsCase: boolean,
  ) {}

  /** With `foldsCase`, a name is also taken by one that the file system cannot tell from it. */
  static at(path: string, foldsCase = false): OutputFolder {
    return new OutputFolder(path, mkdirSync(path, { recursive: true }) !== undefined, foldsCase);
  }

  /** Finds or creates a subfolder. Undefined if something else has the name. */
  enter(wanted: string): OutputFolder | undefined {
    const name = safeName(wanted);
    let isNew = this.#kindOf(name) === 'none';
    try {
      if (isNew) mkdirSync(join(this.path, name));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      isNew = false;
    }
    if (!isNew && this.#kindOf(name) !== 'folder') return undefined;
    return new OutputFolder(join(this.path, name), isNew, this.foldsCase);
  }

  /** Whether the name is free, or is that of a plain file, which would be replaced. */
  takesFile(name: string): boolean {
    const kind = this.#kindOf(safeName(name));
    return kind === 'none' || kind === 'file';
  }

  /**
   * Writes a file that appears whole or not at all. Its draft is named after `url`, so the visit that is repeated after
   * a crash takes up what was left. The name is asked for last, since others may have been taken meanwhile.
   */
  async publish(url: string, content: Iterable<Uint8Array>, name: () => string): Promise<void> {
    const draft = join(this.path, `.${hash('md5', url)}.part`);
    await rm(draft, { force: true });
    try {
      await pipeline(content, createWriteStream(draft, { flags: 'wx', flush: true }));
      await rename(draft, join(this.path, safeName(name())));
    } catch (error) {
      await rm(draft, { force: true });
      throw error;
    }
    // The URI is about to be committed as done, so a power cut must not take the name back.
    await (this.isNew ? syncFoldersUpward([this.path]) : syncFolder(this.path));
  }

  #kindOf(name: string): 'none' | 'file' | 'folder' | 'other' {
    const entry = lstatSync(join(this.path, name), { throwIfNoEntry: false });
    if (entry === undefined) return 'none';
    if (this.foldsCase && !readdirSync(this.path).includes(name)) return 'other';
    return entry.isFile() ? 'file' : entry.isDirectory() ? 'folder' : 'other';
  }
}

/** Whether the error comes from the file system, and not from a fault in the settings or the program. */
export const isFileError = (error: unknown): error is NodeJS.ErrnoException =>
  error instanceof Error && 'syscall' in error;
