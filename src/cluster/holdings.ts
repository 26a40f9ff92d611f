import type { State } from '../store/index.js';
import type { Claim } from './share-out.js';

/** How far the local store has followed a partition. It is committed with the frontier that it describes. */
export interface Cursor {
  uris: number;
  finished: number;
  /** Counts the times that this node has gained it. */
  tenure: number;
  /** The last finished record of each writer. */
  serials: Record<string, number>;
}

export interface Holding {
  readonly partition: number;
  readonly cursor: Cursor;
  /** It reads what others have finished, then crawls, and at last waits for its visits to be logged. */
  phase: 'catchingUp' | 'unparking' | 'crawling' | 'releasing';
  /** Another node may have asked its hosts until then. */
  readonly since: number;
}

/** The partitions that the group has given to this node. */
export class Holdings {
  /** Until then, by `performance.now()`, a former holder may still log visits. No gained partition opens before. */
  lateVisitsUntil = 0;
  readonly #held = new Map<number, Holding>();
  readonly #cursors: Record<number, Cursor>;

  constructor(state: State) {
    this.#cursors = state.keep('cluster cursors', {});
  }

  get claim(): Claim {
    const rank = ({ phase }: Holding): number => ['crawling', 'unparking', 'catchingUp', 'releasing'].indexOf(phase);
    const holds = this.all().sort((a, b) => rank(a) - rank(b));
    return { holds: holds.map(({ partition }) => partition), knows: Object.keys(this.#cursors).map(Number) };
  }

  all(): Holding[] {
    return [...this.#held.values()];
  }

  inPhase(phase: Holding['phase']): Holding[] {
    return this.all().filter((holding) => holding.phase === phase);
  }

  /** The holding, if its queues may be worked on. */
  open(partition: number): Holding | undefined {
    const holding = this.#held.get(partition);
    return holding?.phase === 'crawling' || holding?.phase === 'unparking' ? holding : undefined;
  }

  isCurrent(holding: Holding): boolean {
    return this.#held.get(holding.partition) === holding && holding.phase !== 'releasing';
  }

  /** Returns whether anything has changed. */
  assign(partitions: readonly number[]): boolean {
    const before = this.all().filter((holding) => this.isCurrent(holding));
    const lost = before.filter(({ partition }) => !partitions.includes(partition));
    const gained = partitions.filter((partition) => !before.some((holding) => holding.partition === partition));
    for (const holding of lost) holding.phase = 'releasing';
    for (const partition of gained) {
      const cursor = (this.#cursors[partition] ??= { uris: 0, finished: 0, tenure: 0, serials: {} });
      cursor.tenure++;
      this.#held.set(partition, { partition, cursor, phase: 'catchingUp', since: Date.now() });
    }
    return lost.length + gained.length > 0;
  }

  drop({ partition }: Holding): void {
    this.#held.delete(partition);
  }
}
