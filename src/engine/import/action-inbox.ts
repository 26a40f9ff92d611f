import { isUtf8 } from 'node:buffer';
import { accessSync, constants, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { EngineContext } from '../engine-context.js';

/** The names under which rsync, editors, browsers and SFTP clients keep a file until it is whole. */
const IN_TRANSIT =
  /^\.(?!(?:s\.)?(?:seeds|recover|include|schedule|force)(?:\.gz)?$)|\.(?:tmp|part|filepart|crdownload)$/;

/** Lists the action folder. A file that cannot be used raises one alert for each cause, and stays there until it can. */
export class ActionInbox {
  /** The causes that have been reported, by path. */
  #passedOver = new Map<string, Set<string>>();

  constructor(
    private readonly path: string,
    private readonly log: EngineContext['log'],
  ) {}

  /** In the order of their names. */
  readableFiles(): string[] {
    const names = this.#attempt(this.path, (folder) => readdirSync(folder, 'buffer'));
    if (names === undefined) return [];
    const paths = names.map((name) => join(this.path, shown(name)));
    const present = new Set(paths);
    this.#passedOver = new Map([...this.#passedOver].filter(([path]) => present.has(path)));
    const isUsable = (path: string, name: Buffer): boolean => {
      if (IN_TRANSIT.test(String(name))) return false;
      if (isUtf8(name)) return this.#attempt(path, isReadableFile) ?? false;
      this.#alertOnce(path, 'its name is not in UTF-8');
      return false;
    };
    return paths.filter((path, at) => isUsable(path, names[at]!)).sort();
  }

  passOver(path: string, { message, code, syscall }: NodeJS.ErrnoException): void {
    // The message may name a temporary file, which differs at each try.
    if (!isGone(path)) this.#alertOnce(path, message, `${code} ${syscall}`);
  }

  /** A later fault under this name is a new one. */
  forgetFault(path: string): void {
    this.#passedOver.delete(path);
  }

  #attempt<T>(path: string, read: (path: string) => T): T | undefined {
    try {
      return read(path);
    } catch (error) {
      return void this.passOver(path, error as Error);
    }
  }

  #alertOnce(path: string, message: string, cause = message): void {
    const causes = this.#passedOver.get(path) ?? new Set();
    if (!causes.has(cause)) this.log('SEVERE', `${path} is passed over until it can be used: ${message}`);
    this.#passedOver.set(path, causes.add(cause));
  }
}

function shown(name: Buffer): string {
  if (isUtf8(name)) return String(name);
  return name.toString('latin1').replace(/[\x80-\xff]/g, (byte) => `\\x${byte.charCodeAt(0).toString(16)}`);
}

/** Throws for a file that cannot be read, and for a link that leads nowhere. */
function isReadableFile(path: string): boolean {
  if (!statSync(path).isFile()) return false;
  accessSync(path, constants.R_OK);
  return true;
}

/** False if that cannot be told. */
export function isGone(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
