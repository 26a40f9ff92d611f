import { createReadStream, statSync } from 'node:fs';
import { mkdir, rm, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { promisify } from 'node:util';
import { gzip } from 'node:zlib';
import { OPEN, type OutputFile, type OutputOptions } from '../../crawl/index.js';
import { throwWithPath } from '../../store/index.js';
import { hold, lossAt, restore, spoiltFile, type HeldFile, type Loss } from './file-loss.js';

interface Scratch {
  scratch: string;
  length: number;
}
type Piece = Uint8Array | Scratch;

const COPY_BYTES = 1 << 20;
/** Text that waited for the commit would be thousands of small strings for the garbage collector to move. */
const MAX_WAITING_TEXT = 8192;
const compress = promisify(gzip);

/** An output file that gathers what is appended, and writes it when the committer says. */
export class CommittedFile implements OutputFile {
  /** The length on disk after the last write that went through. Undefined while the file does not exist. */
  writtenLength: number | undefined;
  /** Set by `seal` once everything up to `close` is in the commit. */
  isComplete = false;
  finalPath: string | undefined = undefined;
  #length: number;
  #isClosed = false;
  #isReleased = false;
  #text = '';
  #open: Piece[] = [];
  #sealed: Piece[] = [];
  #held: HeldFile | undefined;
  #isHalfWritten = false;
  #isShared = false;

  constructor(
    readonly path: string,
    readonly options: OutputOptions,
    private readonly onAppend: (bytesInMemory: number) => void,
  ) {
    this.writtenLength = statSync(path, { throwIfNoEntry: false })?.size;
    this.#length = this.writtenLength ?? 0;
  }

  get length(): number {
    if (this.options.gzip) return this.writtenLength ?? 0;
    this.#encodeText();
    return this.#length;
  }

  append(data: string | Uint8Array): void {
    if (this.#isClosed) throw new Error(`${this.path} is closed`);
    if (typeof data === 'string') this.#text += data;
    else this.#add(data);
    if (this.#text.length > MAX_WAITING_TEXT) this.#encodeText();
    this.onAppend(data.length);
  }

  appendScratch(scratch: string, length: number): void {
    this.#add({ scratch, length });
    this.onAppend(COPY_BYTES);
  }

  close(finalPath?: string): void {
    if (this.#isClosed) return;
    this.#isClosed = true;
    this.finalPath = finalPath;
    this.onAppend(0);
  }

  /** For one who opens it again before its closing is committed. */
  reopened(): this {
    if (this.finalPath !== undefined) throw new Error(`${this.path} is about to be renamed to ${this.finalPath}`);
    this.#isClosed = this.isComplete = this.#isReleased = false;
    return this;
  }

  /** Fixes what the next `write` writes. */
  seal(): void {
    this.#encodeText();
    this.#sealed = this.#sealed.concat(this.#open);
    this.#open = [];
    this.isComplete = this.#isClosed;
  }

  get needsWriting(): boolean {
    return this.#sealed.length > 0 || this.writtenLength === undefined;
  }

  /** What others have done to the file since the last write. */
  async loss(): Promise<Loss | undefined> {
    const { path, writtenLength: length } = this;
    if (length === undefined || this.#isReleased) return undefined;
    const loss = await lossAt(path, length, this.#held, this.#isHalfWritten);
    // A continued file may get no write for long, and only a handle can restore it.
    if (loss === undefined && !this.options.isLog && !this.isComplete) await this.#opened();
    return loss;
  }

  /** Says what it has done. Logs are rotated and emptied on purpose, so one goes on from what is there. */
  async mend({ size, isTakenAway }: Loss): Promise<string | undefined> {
    const { path, writtenLength: length = 0 } = this;
    const { isLog } = this.options;
    const isRestored = isTakenAway && !isLog && this.#held && (await restore(path, length, this.#held.handle));
    if (!isRestored) {
      if (path.endsWith(OPEN) && (length > 0 || size)) throw spoiltFile(path, length, size);
      this.writtenLength = size;
      this.#length += (size ?? 0) - length;
    }
    await this.#closeHandle();
    if (this.writtenLength) await this.#opened();
    if (isRestored) return `${path} was removed or replaced while it was still being written, and has been restored.`;
    // The warning itself may be what lengthens it.
    const isShared = !isTakenAway && size! > length;
    if (isShared && this.#isShared) return undefined;
    this.#isShared ||= isShared;
    return `${path} was removed, replaced or changed in length. Later lines go to what has that name now.`;
  }

  /** Writes at fixed positions, so that it can be repeated after a failure. */
  async write(): Promise<void> {
    if (this.writtenLength === undefined) await mkdir(dirname(this.path), { recursive: true });
    const handle = await this.#opened();
    // A gzip file without any member is not valid, so even nothing is compressed.
    const pieces = this.options.gzip
      ? [await compress(Buffer.concat(this.#sealed as Uint8Array[]), { level: 1 })]
      : this.#sealed;
    if (this.#held!.isDevice) {
      await handle.writeFile(Buffer.concat(pieces as Uint8Array[]));
      return void (this.#sealed = []);
    }
    let position = this.writtenLength ?? 0;
    let run: Uint8Array[] = [];
    this.#isHalfWritten = true;
    for (const piece of pieces) {
      if (piece instanceof Uint8Array) {
        run.push(piece);
        continue;
      }
      position = await writeFully(handle, run, position);
      run = [];
      const end = position + piece.length;
      position = await copyFrom(piece.scratch, handle, position).catch(throwWithPath(this.path, piece.scratch));
      if (position !== end)
        throw new Error(`the scratch file ${piece.scratch} is no longer ${piece.length} bytes long`);
    }
    position = await writeFully(handle, run, position);
    await handle.datasync();
    this.#sealed = [];
    this.writtenLength = position;
    this.#isHalfWritten = false;
    for (const piece of pieces) if (!(piece instanceof Uint8Array)) await rm(piece.scratch, { force: true });
  }

  release(): Promise<void> {
    this.#isReleased = true;
    return this.#closeHandle();
  }

  async #opened(): Promise<FileHandle> {
    return (this.#held ??= await hold(this.path)).handle;
  }

  async #closeHandle(): Promise<void> {
    await this.#held?.handle.close();
    this.#held = undefined;
  }

  #add(piece: Piece): void {
    this.#encodeText();
    this.#open.push(piece);
    this.#length += piece.length;
  }

  #encodeText(): void {
    if (this.#text === '') return;
    const bytes = Buffer.from(this.#text);
    this.#text = '';
    this.#open.push(bytes);
    this.#length += bytes.length;
  }
}

/** Returns the position after the pieces. A disk that is nearly full takes only a part before it reports the fault. */
async function writeFully(handle: FileHandle, pieces: Uint8Array[], start: number): Promise<number> {
  const total = pieces.reduce((sum, piece) => sum + piece.length, 0);
  if (total === 0) return start;
  let done = (await handle.writev(pieces, start)).bytesWritten;
  if (done === total) return start + total;
  const all = Buffer.concat(pieces);
  while (done < total) done += (await handle.write(all, done, total - done, start + done)).bytesWritten;
  return start + total;
}

async function copyFrom(source: string, handle: FileHandle, start: number): Promise<number> {
  let position = start;
  for await (const part of createReadStream(source, { highWaterMark: COPY_BYTES }))
    position = await writeFully(handle, [part as Buffer], position);
  return position;
}
