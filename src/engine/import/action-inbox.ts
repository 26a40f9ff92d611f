import { accessSync, constants, lstatSync, readdirSync, statSync } from 'node:fs';
import { join } from 'node:path';
import type { EngineContext } from '../engine-context.js';

/** The names under which rsync, editors, browsers and SFTP clients keep a file until it is whole. */
const IN_TRANSIT =
  /^\.(?!(?:s\.)?(?:seeds|recover|include|schedule|force)(?:\.gz)?$)|\.(?:tmp|part|filepart|crdownload)$/;

/** Lists the action folder. What cannot be read raises one alert, and stays there until it can. */
export class ActionInbox {
  #unreadable = new Set<string>();

  constructor(
    private readonly path: string,
    private readonly log: EngineContext['log'],
  ) {}

  /** In the order of their names. */
  readableFiles(): string[] {
    const known = this.#unreadable;
    this.#unreadable = new Set();
    const attempt = <T>(path: string, read: (path: string) => T): T | undefined => {
      try {
        return read(path);
      } catch (error) {
        if (isGone(path)) return undefined;
        this.#unreadable.add(path);
        if (!known.has(path))
          this.log('SEVERE', `${path} is passed over until it can be read: ${(error as Error).message}`);
        return undefined;
      }
    };
    const names = attempt(this.path, (folder) => readdirSync(folder)) ?? [];
    const paths = names
      .filter((name) => !IN_TRANSIT.test(name))
      .sort()
      .map((name) => join(this.path, name));
    return paths.filter((path) => attempt(path, isReadableFile));
  }
}

/** Throws for a file that cannot be read, and for a link that leads nowhere. */
function isReadableFile(path: string): boolean {
  if (!statSync(path).isFile()) return false;
  accessSync(path, constants.R_OK);
  return true;
}

function isGone(path: string): boolean {
  try {
    return lstatSync(path, { throwIfNoEntry: false }) === undefined;
  } catch {
    return false;
  }
}
