import { hash } from 'node:crypto';
import { accessSync, constants, mkdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { closedPathOf, type MainContext, OPEN, type OutputFile } from '../crawl/index.js';
import { standardProperties, timestamp14, timestamp17 } from '../java/index.js';

export interface SeriesOptions {
  /** Tells this series from those of other writers, in the launch's state. */
  readonly key: string;
  readonly folders: readonly string[];
  readonly template: string;
  readonly prefix: string;
  /** Without `.gz`. */
  readonly extension: string;
  /** What the first record says of the crawl. A file does not outlast it. */
  readonly description?: string;
  /** The record that starts a file. */
  warcinfo(fileName: string, isGzip: boolean): Buffer;
}

/** Records that are too large for memory. */
export type ScratchRecord = [path: string, length: number, isGzip: boolean];

const GZIP = '.gz';
const GZIP_FIRST_BYTE = 0x1f;

/** The last times in any writer's file names. Each new name gets later ones, so that none is used twice. */
const lastStamp = { millisecond: 0, second: 0 };

/** One writer's WARC files, one after another. It works on main. */
export class WarcFileSeries {
  readonly #kept: { serial: number; openPath: string; lastName: string; outline: string };
  #file: OutputFile | undefined;

  constructor(
    private readonly main: MainContext,
    private readonly options: SeriesOptions,
  ) {
    const outline = hash('sha1', JSON.stringify([options.template, options.prefix, options.description]));
    this.#kept = main.state.keep(`warc ${options.key}`, { serial: 0, openPath: '', lastName: '', outline });
    // A launch from a checkpoint starts a file of its own, since the earlier launch may have written on.
    if (this.#kept.openPath !== '' && this.#kept.outline === outline) this.#file = this.#reopen();
    Object.assign(this.#kept, { openPath: this.#file?.path ?? '', outline });
    for (const folder of options.folders) this.#prepare(folder);
  }

  /**
   * Appends the scratch file, or else the bytes, and closes a file that is then over `maxFileBytes`; -1 is no limit.
   * Returns where they lie, under the name that the file has once it is closed.
   */
  append(
    scratch: ScratchRecord | undefined,
    bytes: Buffer,
    maxFileBytes: number,
  ): { name: string; offset: number; length: number } {
    const file = this.#fileFor(scratch ? scratch[2] : bytes[0] === GZIP_FIRST_BYTE);
    const place = { name: this.#fileName, offset: file.length, length: scratch ? scratch[1] : bytes.length };
    if (scratch) file.appendScratch(scratch[0], place.length);
    else file.append(bytes);
    if (maxFileBytes !== -1 && file.length > maxFileBytes) this.close();
    return place;
  }

  close(): void {
    this.#file?.close(closedPathOf(this.#kept.openPath));
    this.#file = undefined;
    this.#kept.openPath = '';
  }

  get #fileName(): string {
    return basename(this.#kept.openPath, OPEN);
  }

  /** It is started if none of that kind is open. `compress` may change during a launch. */
  #fileFor(isGzip: boolean): OutputFile {
    if (this.#kept.openPath.endsWith(GZIP + OPEN) !== isGzip) this.close();
    if (this.#file === undefined) {
      const folder = this.#nextFolder();
      this.#kept.openPath = join(folder, this.#nextName(folder, isGzip) + OPEN);
      this.#kept.serial++;
      this.#file = this.main.files.open(this.#kept.openPath);
      this.#file.append(this.options.warcinfo(this.#fileName, isGzip));
    }
    return this.#file;
  }

  /** The job may have been moved, and another writer may have a file of the same name. */
  #reopen(): OutputFile | undefined {
    const { openPath, lastName } = this.#kept;
    const paths = this.options.folders.map((folder) => join(folder, dirname(lastName), basename(openPath)));
    for (const path of paths.includes(openPath) ? [openPath] : paths) {
      const file = this.main.files.reopen(path);
      if (file) return file;
    }
  }

  /** The folders take turns, and one that cannot be written is passed over. */
  #nextFolder(): string {
    const { folders } = this.options;
    const turn = this.#kept.serial % folders.length;
    return (
      [...folders.slice(turn), ...folders.slice(0, turn)].find((folder) => this.#prepare(folder)) ?? folders[turn]!
    );
  }

  #prepare(folder: string): boolean {
    try {
      mkdirSync(folder, { recursive: true });
      accessSync(folder, constants.W_OK);
      return true;
    } catch (error) {
      this.main.log('WARNING', `cannot write WARCs to ${folder}: ${(error as Error).message}`);
      return false;
    }
  }

  #nextName(folder: string, isGzip: boolean): string {
    const { template, prefix } = this.options;
    const extension = this.options.extension + (isGzip ? GZIP : '');
    const serialno = String(this.#kept.serial).padStart(5, '0');
    lastStamp.millisecond = Math.max(Date.now(), lastStamp.millisecond + 1);
    lastStamp.second = Math.max(Math.floor(Date.now() / 1000), lastStamp.second + 1);
    const stem = interpolate(template, {
      ...standardProperties(),
      ...this.main.systemProperties,
      prefix,
      serialno,
      timestamp17: timestamp17(lastStamp.millisecond),
      timestamp14: timestamp14(lastStamp.second * 1000),
    });
    // Heritrix overwrites a file when a template gives the same name twice.
    const isTaken = (name: string) => ['', OPEN].some((suffix) => this.main.files.isTaken(join(folder, name + suffix)));
    let name = stem === this.#kept.lastName ? `${stem}-${serialno}${extension}` : stem + extension;
    for (let copy = 1; isTaken(name); copy++) name = `${stem}-${serialno}-${copy}${extension}`;
    this.#kept.lastName = stem;
    return name;
  }
}

/** A value may hold further references. As in Heritrix, an unknown name stands for nothing. */
function interpolate(template: string, values: Record<string, string>, depth = 0): string {
  return template.replace(/\$\{([^{}]+)\}/g, (_, name: string) =>
    depth < 4 && Object.hasOwn(values, name) ? interpolate(values[name]!, values, depth + 1) : '',
  );
}
