import { closeSync, openSync, readSync, statSync } from 'node:fs';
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
  const size = statSync(path, { throwIfNoEntry: false })?.size ?? 0;
  const bytes = Buffer.alloc(Math.min(size, READ_BYTES));
  if (size > 0) {
    const file = openSync(path, 'r');
    try {
      readSync(file, bytes, 0, bytes.length, size - bytes.length);
    } finally {
      closeSync(file);
    }
  }
  const [text, isPartial] = [bytes.toString(), size > READ_BYTES];
  const launches = [...text.matchAll(LAUNCHED)];
  const time = Date.parse(launches.at(-1)?.[1] ?? '');
  const since = text.slice(launches.at(-1)?.index ?? 0);
  const hasFinished = /^\S+ INFO FINISHED /m.test(since) && !since.includes(` INFO ${INTERRUPTED_LINE}\n`);
  const last = Number.isNaN(time) ? undefined : new Date(time);
  return { count: launches.length, last, isPartial, isUnfinished: (isPartial || launches.length > 0) && !hasFinished };
}
