import type { Uri } from '../../uri/index.js';

/** A part of the scope that follows the seeds. It is called on main. */
export interface SeedListener {
  listedSeed(seed: Uri, sourceTag?: string): void;
  /** A line of a seed list that is no seed. Returns whether it meant something to the listener. */
  listedDirective(line: string): boolean;
  /** What was listed need reach the workers only now. */
  listEnded(): void;
  /** A seed outside any list. It must reach the workers at once. */
  addedSeed(seed: Uri, sourceTag?: string): void;
}
