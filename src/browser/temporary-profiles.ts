import { hash } from 'node:crypto';
import { mkdtemp } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { discardFrom } from './browser-folder.js';

/** Folders in the system's temporary folder, named after the job's scratch folder so that its next run finds them. */
export class TemporaryProfiles {
  readonly #prefix: string;

  constructor(scratchFolder: string) {
    this.#prefix = `inheritrix-browser-${hash('sha1', scratchFolder).slice(0, 12)}-`;
  }

  make(): Promise<string> {
    return mkdtemp(join(tmpdir(), this.#prefix));
  }

  clear(): Promise<void> {
    return discardFrom(tmpdir(), this.#prefix);
  }
}
