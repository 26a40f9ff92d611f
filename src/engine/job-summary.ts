// What Heritrix says of a job, both on its page and to a script.
import type { CrawlState } from '../crawl/index.js';

export const isUnderWay = (state: CrawlState): boolean => state !== 'NASCENT' && state !== 'FINISHED';
export const isPausable = (state: CrawlState | undefined): boolean => state === 'RUNNING' || state === 'EMPTY';
export const isUnpausable = (state: CrawlState | undefined): boolean => state === 'PAUSING' || state === 'PAUSED';

export function statusDescription(state: CrawlState, exitStatus: string | undefined): string {
  if (isUnderWay(state)) return `Active: ${state}`;
  return state === 'NASCENT' ? 'Ready' : `Finished: ${exitStatus}`;
}

export const uriTotals = (
  { succeeded, queued, future }: Record<'succeeded' | 'queued' | 'future', number>,
  busyToes: number,
) => ({
  downloadedUriCount: succeeded,
  queuedUriCount: queued,
  totalUriCount: succeeded + queued + busyToes,
  futureUriCount: future,
});
