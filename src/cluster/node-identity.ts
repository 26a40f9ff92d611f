import { randomBytes } from 'node:crypto';
import { hostname } from 'node:os';
import { LaunchError } from '../engine/index.js';
import { State, type KeyValueStore } from '../store/index.js';
import { Outbox } from './outbox.js';
import type { NodeStatus } from './records.js';
import type { StatusBoard } from './status-board.js';

/** A node keeps its name for as long as its launch. */
export const nodeNameIn = (state: State): string =>
  state.keep('cluster node', { name: `${hostname()}-${randomBytes(3).toString('hex')}` }).name;

/** Recovery from a state that lags behind its node would cut away captures that the crawl counts as finished. */
export function refuseOlderState(store: KeyValueStore, path: string, board: StatusBoard): void {
  const state = new State(store);
  const name = nodeNameIn(state);
  const committed = board.nodes.get(name)?.committed;
  if (committed === undefined || Outbox.isIn(state, committed)) return;
  throw new LaunchError(
    'ERR_OTHER_CRAWL',
    `This job's state is older than what its node ${name} has done, so it is a copy or a backup. ` +
      `Delete ${path} to join as a new node. After a backup, also run "inheritrix cluster close-warcs" on the last launch.`,
  );
}

/** Of two copies of a job that start together, the one that has reported second must go. */
export function refuseTwin(other: NodeStatus, outbox: Outbox, path: string, board: StatusBoard): void {
  if (outbox.wrote(other.writer)) return;
  const writers = [...board.writersOf(other.node), outbox.writer];
  if (writers.indexOf(outbox.writer) < writers.indexOf(other.writer)) return;
  throw new LaunchError(
    'ERR_OTHER_CRAWL',
    `The node ${other.node} already runs from a copy of this job's state. Delete ${path} to join as a new node.`,
  );
}
