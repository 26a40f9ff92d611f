import type { PastFetch, Visit } from './visit.js';

/** On main, once the visit's records are appended: fills in the `writeTag` that a worker had to leave empty. */
export function nameLatestFile([latest]: readonly PastFetch[], { extraInfo }: Visit): void {
  if (latest?.writeTag === '')
    latest.writeTag = (extraInfo?.warcFilename ?? extraInfo?.arcFilename) as string | undefined;
}
