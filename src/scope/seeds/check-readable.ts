import { ConfigError, type ReadSource } from '../../container/index.js';

/** Reads a list through, so that a wrong encoding stops the job before anything is written. */
export function checkReadable(source: ReadSource | undefined, report: (message: string) => void): void {
  try {
    const lines = source?.lines()[Symbol.iterator]();
    while (lines?.next().done === false);
  } catch (error) {
    if (!(error instanceof ConfigError)) throw error;
    report(error.message);
  }
}
