import type { Uri } from '../../uri/index.js';

/** A part of the scope that follows the seeds. It is called on main. */
export interface SeedListener {
  listedSeed(seed: Uri, sourceTag?: string): void;
  /** A line of a seed list that is no seed. Returns whether it meant something to the listener. */
  listedDirective(line: string): boolean;
  /** Readies what was listed, awaiting `pause` often if it is much. The returned function puts it into effect. */
  listEnded(pause: () => Promise<unknown>): Promise<() => void>;
  /** Writes down the scope as it is at the call. */
  dump(): Promise<void>;
  /** A seed outside any list. It must reach the workers at once. */
  addedSeed(seed: Uri, sourceTag?: string): void;
}
