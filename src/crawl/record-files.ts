import { createWriteStream } from 'node:fs';
import { rm, stat } from 'node:fs/promises';
import { pipeline } from 'node:stream/promises';
import { asScratchError } from './scratch-error.js';
import { VisitKey, type Visit } from './visit.js';

const RECORD_FILES = new VisitKey<{ path: string; size: number }[]>('record-files');
const FAILED_COMPANION_BYTES = new VisitKey<number>('failed-companion-bytes');

/** Writes large records to a new scratch file, where they wait for the commit. Gives its size. */
export async function writeRecordFile(
  visit: Visit,
  path: string,
  pieces: Iterable<Uint8Array> | AsyncIterable<Uint8Array>,
): Promise<number> {
  const file = createWriteStream(path);
  try {
    await pipeline(pieces, file);
    // If it has been removed meanwhile, its URI can still be fetched again.
    await stat(path);
    return file.bytesWritten;
  } catch (error) {
    await remove(path);
    throw asScratchError(error);
  } finally {
    visit.set(RECORD_FILES, [...(visit.get(RECORD_FILES) ?? []), { path, size: file.bytesWritten }]);
  }
}

/** For a visit that will be repeated. Gives the scratch room that it had taken, with its reply and its companions. */
export async function discardRecordFiles(visit: Visit): Promise<number> {
  let total = (visit.recording?.response.scratchBytes ?? 0) + (visit.get(FAILED_COMPANION_BYTES) ?? 0);
  for (const each of [visit, ...(visit.companions ?? []).map((uri) => uri.visit)]) total += await removeFilesOf(each);
  return total;
}

/** Failed companions may have had the same room in turn, so only the largest counts for the page. */
export async function discardFailedCompanion(page: Visit, companion: Visit): Promise<void> {
  const bytes = await discardRecordFiles(companion);
  page.set(FAILED_COMPANION_BYTES, Math.max(bytes, page.get(FAILED_COMPANION_BYTES) ?? 0));
}

async function removeFilesOf(visit: Visit): Promise<number> {
  let total = 0;
  for (const { path, size } of visit.get(RECORD_FILES) ?? []) {
    await remove(path);
    total += size;
  }
  return total;
}

/** What cannot be removed now goes when the launch ends. */
const remove = (path: string): Promise<void> => rm(path, { force: true }).catch(() => {});
