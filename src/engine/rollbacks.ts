import { setTimeout as sleep } from 'node:timers/promises';
import type { Change, State } from '../store/index.js';

const RESTORED_KEY = 'restored';

/** Goes into a checkpoint's state as a launch takes it up. It waits for a whole second, since WARC dates are no finer. */
export async function restoredMark(): Promise<Change> {
  const time = Math.ceil(Date.now() / 1000) * 1000;
  while (Date.now() < time) await sleep(time - Date.now());
  return [RESTORED_KEY, String(time)];
}

/** The times between a checkpoint and a launch from it. What was fetched then is in the history, but not in this crawl. */
export class Rollbacks {
  readonly #kept: { savedAt: number; spans: [from: number, to: number][] };

  constructor(state: State) {
    const kept = (this.#kept = state.keep('rollbacks', { savedAt: 0, spans: [] as [number, number][] }));
    const restoredAt = state.store.get(RESTORED_KEY);
    if (restoredAt === undefined) return;
    if (kept.savedAt > 0) kept.spans.push([kept.savedAt, Number(restoredAt)]);
    state.store.delete(RESTORED_KEY);
  }

  /** A checkpoint lacks the visits that are in progress. They began at these times. */
  noteCheckpoint(starts: number[]): void {
    this.#kept.savedAt = starts.reduce((earliest, start) => Math.min(earliest, start), Date.now());
  }

  isUndone(time: number): boolean {
    return this.#kept.spans.some(([from, to]) => from <= time && time < to);
  }
}
