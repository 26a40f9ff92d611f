// Others may remove, move or truncate a file that is still being written, as logrotate or `mv warcs/*` does.
import { statSync } from 'node:fs';
import { constants, mkdir, open, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { LEADS_NOWHERE, streamWhole, syncFoldersUpward } from '../../store/index.js';

const COPY_BYTES = 1 << 20;
const EXACT = { bigint: true } as const;

export interface HeldFile {
  handle: FileHandle;
  /** Undefined on a file system that gives a path and its handle different numbers. */
  inode: bigint | undefined;
  /** Such as the null device, for a log that nobody wants. It has no positions, and cannot be synced. */
  isDevice: boolean;
}

export interface Loss {
  /** Of what has the file's name now. Undefined if nothing has. */
  size: number | undefined;
  /** The name is gone or leads to another file, so the handle may still have the bytes. */
  isTakenAway: boolean;
}

export async function hold(path: string): Promise<HeldFile> {
  const handle = await open(path, constants.O_RDWR | constants.O_CREAT);
  const [held, named] = await Promise.all([handle.stat(EXACT), stat(path, EXACT)]).catch(() => []);
  if (held?.isFIFO()) {
    await handle.close();
    const message = `${path} is a pipe, whose reader could hold up the crawl. Name a file, and follow it with "tail -F"`;
    throw Object.assign(new Error(message), { code: 'ESPIPE', syscall: 'open', path });
  }
  const isDevice = held?.isCharacterDevice() ?? false;
  return { handle, inode: held?.ino === named?.ino ? held?.ino : undefined, isDevice };
}

/**
 * Undefined if the path still holds what was written, or cannot be looked at: the next write meets that fault.
 * A file `mayBeLonger` after a write that failed halfway.
 */
export async function lossAt(
  path: string,
  length: number,
  held: HeldFile | undefined,
  mayBeLonger: boolean,
): Promise<Loss | undefined> {
  try {
    const named = await stat(path, EXACT);
    if (!named.isFile()) return undefined;
    const size = Number(named.size);
    const isTakenAway = held?.inode !== undefined && held.inode !== named.ino;
    return isTakenAway || size < length || (size > length && !mayBeLonger) ? { size, isTakenAway } : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? { size: undefined, isTakenAway: true } : undefined;
  }
}

export function spoiltFile(path: string, committed: number, size = 0): Error {
  return new Error(
    size < committed
      ? `${path} was removed or cut short, though ${committed} bytes of it were committed. Put it back`
      : `${path} was written to by another program. Continuing cuts it back to its ${committed} committed bytes`,
  );
}

/** Returns a test of whether the path leads to another folder than it does now, or to none. */
export function watchFolder(path: string): () => boolean {
  const identity = (): string => {
    const { dev, ino } = statSync(path, EXACT);
    return `${dev} ${ino}`;
  };
  const first = identity();
  return () => {
    try {
      return identity() !== first;
    } catch (error) {
      return LEADS_NOWHERE.test(String((error as NodeJS.ErrnoException).code));
    }
  };
}

/** Writes the file anew from its open handle. Returns false if that lacks the bytes too. */
export async function restore(path: string, length: number, handle: FileHandle): Promise<boolean> {
  if ((await handle.stat()).size < length) return false;
  await mkdir(dirname(path), { recursive: true });
  await streamWhole(path, (draft) => pipeline(firstBytes(handle, length), draft));
  await syncFoldersUpward([dirname(path)]);
  return true;
}

/** A read stream that fails would close the handle, which is the last hold on the bytes. */
async function* firstBytes(handle: FileHandle, length: number): AsyncIterable<Buffer> {
  for (let position = 0; position < length;) {
    const piece = Buffer.allocUnsafe(Math.min(COPY_BYTES, length - position));
    const { bytesRead } = await handle.read(piece, 0, piece.length, position);
    if (bytesRead === 0) throw new Error('a file was cut short while it was being restored');
    position += bytesRead;
    yield piece.subarray(0, bytesRead);
  }
}
