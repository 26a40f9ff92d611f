import type { Frontier, FrontierCounts, QueueLoad } from '../../crawl/index.js';

/** The crawl's progress at one moment. A rate of URIs over no time at all is NaN or infinite, as in Heritrix. */
export interface Snapshot extends FrontierCounts, QueueLoad {
  takenAt: number;
  elapsedMs: number;
  bytes: number;
  busyToes: number;
  urisPerSecond: number;
  kibPerSecond: number;
  /** Since the snapshot before. */
  currentUrisPerSecond: number;
  currentKibPerSecond: number;
}

export function takeSnapshot(
  frontier: Frontier,
  totals: Pick<Snapshot, 'elapsedMs' | 'bytes' | 'busyToes'>,
  previous: Snapshot | undefined,
): Snapshot {
  const { counts } = frontier;
  const snapshot = {
    ...counts,
    ...frontier.load(),
    ...totals,
    takenAt: Date.now(),
    urisPerSecond: counts.succeeded / (totals.elapsedMs / 1000),
    kibPerSecond: Math.floor(totals.bytes / 1024 / ((totals.elapsedMs + 1) / 1000)),
    currentUrisPerSecond: 0,
    currentKibPerSecond: 0,
  };
  if (previous !== undefined && snapshot.takenAt > previous.takenAt) {
    const seconds = (snapshot.takenAt - previous.takenAt) / 1000;
    snapshot.currentUrisPerSecond = (counts.succeeded - previous.succeeded) / seconds;
    snapshot.currentKibPerSecond = Math.floor(Math.floor((totals.bytes - previous.bytes) / 1024) / seconds);
  }
  return snapshot;
}
