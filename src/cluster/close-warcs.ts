import { readdirSync, realpathSync, renameSync, rmSync, statSync, truncateSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { closedPathOf } from '../crawl/index.js';
import { claimantOf, dropClaim, usualStoreOf } from '../engine/index.js';
import { SourceError } from '../sources/index.js';
import { exists, isLinkOrDevice } from '../store/index.js';
import { readWarc, WarcError } from '../warc/index.js';

const OPEN = /\.w?arc(\.gz)?\.open$/;
const OPEN_ARC = /\.arc(\.gz)?\.open$/;

/**
 * Closes the WARCs that a node left open when it was lost with its state. Tells what it did with each, and throws at the
 * end if it had to leave any.
 */
export async function* closeWarcs(places: readonly string[]): AsyncIterable<string> {
  // A link comes after its file, so that it is not renamed in that file's place.
  const paths = places.flatMap(openWarcsIn).sort((a, b) => Number(isLinkOrDevice(a)) - Number(isLinkOrDevice(b)));
  for (const path of paths) refuseIfResumable(path);
  if (paths.length === 0) yield 'There is no open WARC.';
  const faults = new Map<string, string>();
  for (const path of paths) {
    // A job's `latest` link shows each file a second time.
    if (!exists(path) || faults.has(realpathSync(path))) continue;
    try {
      const done = await close(path);
      await dropClaim(path);
      yield done;
    } catch (error) {
      if (!(error instanceof SourceError)) throw error;
      faults.set(realpathSync(path), error.message);
    }
  }
  if (faults.size > 0) throw new SourceError([...faults.values()].join('\n'));
}

function openWarcsIn(place: string): string[] {
  const found = statSync(place, { throwIfNoEntry: false });
  if (found === undefined) throw new SourceError(`There is no file or folder ${place}.`);
  const paths = found.isDirectory()
    ? readdirSync(place, { recursive: true }).map((name) => join(place, String(name)))
    : [place];
  return paths.filter((path) => OPEN.test(path) && exists(path)).sort();
}

function refuseIfResumable(path: string): void {
  // A link may lead into a job, or out of one.
  const real = realpathSync(path);
  const state = claimantOf(path) ?? stateAbove(path) ?? claimantOf(real) ?? stateAbove(real);
  if (state === undefined) return;
  throw new SourceError(
    `The job of ${path} still has its state, so its node may be writing that file, or can continue it. Run that node, which closes its WARCs at the end. If it has stopped and cannot go on, delete ${state} first. If that launch has been given up, move the file to a new folder outside the job instead.`,
  );
}

function stateAbove(path: string): string | undefined {
  for (let folder = dirname(resolve(path)); folder !== dirname(folder); folder = dirname(folder)) {
    const state = usualStoreOf(folder);
    if (isVisible(state)) return state;
  }
}

/** A folder further up may have a `state` of another user. */
function isVisible(path: string): boolean {
  try {
    return exists(path);
  } catch (error) {
    if ((error as NodeJS.ErrnoException).code === 'EACCES') return false;
    throw error;
  }
}

async function close(path: string): Promise<string> {
  if (OPEN_ARC.test(path))
    throw new SourceError(`${path} is an ARC file, whose last record cannot be checked here, so it is left as it is.`);
  const { size } = statSync(path);
  const length = await soundLength(path, size);
  if (length === 0) {
    rmSync(path);
    return `${path}: removed, since it held no whole record`;
  }
  const closed = closedPathOf(path);
  if (exists(closed)) throw new SourceError(`${path} cannot be closed, because ${closed} exists.`);
  truncateSync(path, length);
  renameSync(path, closed);
  return `${closed}: closed${length < size ? `, without the ${size - length} bytes of a torn record` : ''}`;
}

async function soundLength(path: string, size: number): Promise<number> {
  try {
    for (const records = readWarc(path); !(await records.next()).done;);
    return size;
  } catch (error) {
    if (!(error instanceof WarcError)) throw error;
    if (error.code === 'WARC_TORN') return error.offset;
    // Finished records may follow, so this is for a person to judge.
    throw new SourceError(`${error.message}. That is no torn end, so the file is left as it is.`);
  }
}
