import { appendFileSync, closeSync, constants, openSync } from 'node:fs';
import { join } from 'node:path';
import { asOneLine, isOutOfSpace, type LogLevel } from '../crawl/index.js';
import { isoMillis } from '../java/index.js';
import { syncPath, withPath } from '../store/index.js';

const RETRY_MS = 10;
const READER_WITHIN_MS = 2000;

export const INTERRUPTED_LINE = 'The launch was interrupted, and can be continued';

/** job.log: the job's folder has the lines of all launches, and each launch folder its own. */
export class JobLog {
  readonly #paths: string[];

  constructor(jobDir: string) {
    this.#paths = [join(jobDir, 'job.log')];
  }

  alsoWriteIn(launchFolder: string): void {
    this.#paths.push(join(launchFolder, 'job.log'));
  }

  /** So that a power cut leaves a finished launch its log. Nothing depends on it. */
  async sync(): Promise<void> {
    await Promise.allSettled(this.#paths.map((path) => syncPath(path, 'r+')));
  }

  /** Written at once, apart from any commit, so that it can tell why commits fail. */
  write(level: LogLevel, message: string): void {
    const line = `${isoMillis(Date.now())} ${level} ${asOneLine(message)}\n`;
    for (const path of this.#paths) {
      try {
        appendLine(path, line);
      } catch (error) {
        const fault = error as NodeJS.ErrnoException;
        if (fault.code === 'ENXIO') fault.message = `${path} is a pipe that nothing reads. Make it a file`;
        if (!isOutOfSpace(error) && fault.code !== 'EAGAIN') throw withPath(fault, path);
      }
    }
  }
}

/** A pipe's reader must not hold up the crawl, so a full pipe loses the line as a full disk does. */
function appendLine(path: string, line: string): void {
  const file = openToAppend(path);
  try {
    appendFileSync(file, line);
  } finally {
    closeSync(file);
  }
}

/** A pipe's reader sees its end after each line, and needs a moment to open it again. */
function openToAppend(path: string): number {
  for (let waitedMs = 0; ; waitedMs += RETRY_MS) {
    try {
      return openSync(path, constants.O_WRONLY | constants.O_APPEND | constants.O_CREAT | constants.O_NONBLOCK);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'ENXIO' || waitedMs >= READER_WITHIN_MS) throw error;
      Atomics.wait(new Int32Array(new SharedArrayBuffer(4)), 0, 0, RETRY_MS);
    }
  }
}
