import { createReadStream, createWriteStream } from 'node:fs';
import { readdir, rename, rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { pipeline } from 'node:stream/promises';
import type { OutputFile } from '../../crawl/index.js';

const CHECKPOINT_SUFFIX = /^\.cp\d{5,}-\d{14}$/;

/** A log that starts anew at each checkpoint, while the lines so far keep the checkpoint's name as a suffix. */
export class RotatingFile implements OutputFile {
  #current: OutputFile;
  /** What is appended while the old file still has the name. */
  #between: (string | Uint8Array)[] | undefined;

  constructor(
    readonly path: string,
    private readonly open: () => OutputFile,
  ) {
    this.#current = open();
  }

  get length(): number {
    return this.#current.length;
  }

  append(data: string | Uint8Array): void {
    if (this.#between) this.#between.push(data);
    else this.#current.append(data);
  }

  appendScratch(path: string, length: number): void {
    this.#current.appendScratch(path, length);
  }

  close(finalPath?: string): void {
    this.#current.close(finalPath);
  }

  setAside(checkpoint: string): void {
    this.#current.close(`${this.path}.${checkpoint}`);
    this.#between = [];
  }

  /** Call it once the old file has been committed and renamed. */
  startAnew(): void {
    const between = this.#between ?? [];
    this.#between = undefined;
    this.#current = this.open();
    for (const data of between) this.#current.append(data);
  }

  /** Joins the parts of all checkpoints under the newest one's name. A crash here may repeat lines, but loses none. */
  async mergeParts(): Promise<void> {
    const [folder, name] = [dirname(this.path), basename(this.path)];
    const isPart = (other: string): boolean =>
      other.startsWith(name) && CHECKPOINT_SUFFIX.test(other.slice(name.length));
    const [oldest, ...later] = (await readdir(folder))
      .filter(isPart)
      .sort()
      .map((part) => join(folder, part));
    if (oldest === undefined || later.length === 0) return;
    for (const part of later)
      await pipeline(createReadStream(part), createWriteStream(oldest, { flags: 'a', flush: true }));
    await rename(oldest, later.pop()!);
    for (const part of later) await rm(part);
  }
}
