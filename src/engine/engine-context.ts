import type { ReadSource } from '../container/index.js';
import type { MainContext } from '../crawl/index.js';
import type { Crawl } from './build-crawl.js';
import type { Controls } from './controls.js';

/** What the engine's own beans get beyond `MainContext`. */
export interface EngineContext extends MainContext {
  readonly crawl: Crawl;
  readonly control: MainContext['control'] & Pick<Controls, 'pauseRequests'>;
  /** Whether the launch is one node of a cluster. */
  readonly isNode?: boolean;
  /** Adds a further list's seeds and directives to the crawl. */
  addSeeds(source: ReadSource): Promise<void>;
  /** Runs work that adds to the frontier. The crawl does not end for want of URIs meanwhile. */
  importing<T>(work: () => Promise<T>): Promise<T>;
  /** Runs work apart from other checkpoints and from the last commit. */
  inTurn<T>(work: () => Promise<T>): Promise<T>;
  /** In turn: commits, gives the logs the checkpoint's name as a suffix, and copies the launch's state into the folder. */
  saveCheckpoint(name: string, folder: string): Promise<void>;
  /** Joins the parts of each log that checkpoints have set aside, and warns if it cannot. */
  mergeLogs(): Promise<void>;
}
