// Others may remove, move or truncate a file that is still being written, as logrotate or `mv warcs/*` does.
import { mkdir, stat, type FileHandle } from 'node:fs/promises';
import { dirname } from 'node:path';
import { pipeline } from 'node:stream/promises';
import { streamWhole, syncFoldersUpward } from '../../store/index.js';

const COPY_BYTES = 1 << 20;

export interface Loss {
  /** Of what has the file's name now. Undefined if nothing has. */
  size: number | undefined;
}

/** Undefined if the path still holds what was written, or cannot be looked at: the next write meets that fault. */
export async function lossAt(path: string, length: number, handle: FileHandle | undefined): Promise<Loss | undefined> {
  try {
    const { size, ino } = await stat(path);
    const held = await handle?.stat();
    // Neither sign alone is reliable on every file system.
    const isReplaced = held?.nlink === 0 && held.ino !== ino;
    return isReplaced || size < length ? { size } : undefined;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'ENOENT' ? { size: undefined } : undefined;
  }
}

/** Writes the file anew from its open handle. Throws if that lacks the bytes too. */
export async function restore(path: string, length: number, handle: FileHandle | undefined): Promise<void> {
  if (handle === undefined || (await handle.stat()).size < length)
    throw new Error(`${path} was removed or cut short, though ${length} bytes of it were committed. Put it back`);
  await mkdir(dirname(path), { recursive: true });
  await streamWhole(path, (draft) => pipeline(firstBytes(handle, length), draft));
  await syncFoldersUpward([dirname(path)]);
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
