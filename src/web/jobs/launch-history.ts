import { closeSync, constants, fstatSync, openSync, readSync } from 'node:fs';
import { INTERRUPTED_LINE } from '../../engine/index.js';

const READ_BYTES = 100 * 1024;
const LAUNCHED = /^(\S+) INFO Job launched$/gm;

export interface LaunchHistory {
  count: number;
  last: Date | undefined;
  /** Only the end of the log was read. */
  isPartial: boolean;
  isUnfinished: boolean;
}

/** What the end of a job.log of either engine tells of the launches. */
export function readLaunchHistory(path: string): LaunchHistory {
  const { text, isPartial } = endOf(path);
  const launches = [...text.matchAll(LAUNCHED)];
  const time = Date.parse(launches.at(-1)?.[1] ?? '');
  const since = text.slice(launches.at(-1)?.index ?? 0);
  const hasFinished = /^\S+ INFO FINISHED /m.test(since) && !since.includes(` INFO ${INTERRUPTED_LINE}\n`);
  const last = Number.isNaN(time) ? undefined : new Date(time);
  return { count: launches.length, last, isPartial, isUnfinished: (isPartial || launches.length > 0) && !hasFinished };
}

/** A log that cannot be read must not hide the other jobs. The page of its own job gives the reason. */
function endOf(path: string): { text: string; isPartial: boolean } {
  let file: number | undefined;
  try {
    // It may be a pipe.
    file = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    const { size } = fstatSync(file);
    const bytes = Buffer.alloc(Math.min(size, READ_BYTES));
    readSync(file, bytes, 0, bytes.length, size - bytes.length);
    return { text: bytes.toString(), isPartial: size > READ_BYTES };
  } catch {
    return { text: '', isPartial: false };
  } finally {
    if (file !== undefined) closeSync(file);
  }
}
