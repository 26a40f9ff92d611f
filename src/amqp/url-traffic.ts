import type { State } from '../store/index.js';

export const RECEIVED_NOTE = 'receivedFromAMQP';

export interface UrlTraffic {
  published: number;
  received: number;
}

const byLaunch = new WeakMap<State, UrlTraffic>();

/** The launch's counts, which all its publishers, receivers and waiters share. */
export function urlTrafficOf(state: State): UrlTraffic {
  if (!byLaunch.has(state)) byLaunch.set(state, state.keep('amqp', { published: 0, received: 0 }));
  return byLaunch.get(state)!;
}
