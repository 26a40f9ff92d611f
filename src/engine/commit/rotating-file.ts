import { open, readdir, rename, rm, stat, truncate, writeFile } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import type { OutputFile } from '../../crawl/index.js';
import { exists, syncFolder, throwWithPath } from '../../store/index.js';

const PART_SUFFIX = /^\.cp\d{5,}-\d{14}(\.at\d+)?$/;
const ADDED_AT = /^(.*)\.at(\d+)$/s;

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
    const between = this.#between;
    // It was opened while the checkpoint was being committed.
    if (between === undefined) return;
    this.#between = undefined;
    this.#current = this.open();
    for (const data of between) this.#current.append(data);
  }

  /**
   * Joins the parts of all checkpoints under the newest one's name. While a part is being added to the earlier lines,
   * its name holds their length, so a join that was cut off can be done again without doubling or losing a line.
   */
  async mergeParts(): Promise<void> {
    let joined: string | undefined;
    for (const part of await this.#parts()) {
      const [, whole = part, noted] = ADDED_AT.exec(part) ?? [];
      if (joined !== undefined && joined !== whole) {
        const start = noted === undefined ? (await stat(joined)).size : Number(noted);
        const marked = `${whole}.at${start}`;
        await rename(part, marked);
        await syncFolder(dirname(part));
        await writeFrom(start, joined, marked).catch(throwWithPath(joined, marked));
        await rename(joined, whole);
        await rm(marked);
      } else if (joined === whole) {
        await rm(part);
      }
      joined = whole;
    }
  }

  async isHalfMerged(): Promise<boolean> {
    return (await this.#parts()).some((part) => ADDED_AT.test(part));
  }

  async #parts(): Promise<string[]> {
    const [folder, name] = [dirname(this.path), basename(this.path)];
    return (exists(folder) ? await readdir(folder) : [])
      .filter((other) => other.startsWith(name) && PART_SUFFIX.test(other.slice(name.length)))
      .sort()
      .map((part) => join(folder, part));
  }
}

/** If it fails, no line is left in both files. */
async function writeFrom(start: number, target: string, source: string): Promise<void> {
  await truncate(target, start);
  const input = await open(source);
  try {
    await writeFile(target, input.createReadStream(), { flag: 'a', flush: true });
  } catch (error) {
    await truncate(target, start).catch(() => {});
    throw error;
  } finally {
    await input.close();
  }
}
