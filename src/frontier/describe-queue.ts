import type { QueueRota } from './queue-rota.js';
import { QueueState, type WorkQueue } from './work-queue.js';

/** What a queue is doing, and why it is not being fetched from. */
export interface QueueDescription {
  queue: string;
  size: number;
  state: 'fetching' | 'ready' | 'snoozed' | 'inactive' | 'ineligible' | 'retired' | 'exhausted';
  reason: string;
  /** When a snoozed queue wakes, in ISO 8601. */
  until?: string;
  next?: string;
}

export function describeQueue(queue: WorkQueue, rota: QueueRota): QueueDescription {
  const [next] = queue;
  const [state, reason] = stateOf(queue, rota, next?.attempts ?? 0);
  const until = state === 'snoozed' ? new Date(queue.wakeAt).toISOString() : undefined;
  return { queue: queue.key, size: queue.size, state, reason, until, next: next?.uri.href };
}

function stateOf(queue: WorkQueue, rota: QueueRota, attempts: number): [QueueDescription['state'], string] {
  if (rota.inProcess.has(queue.key)) return ['fetching', 'One of its URIs is being fetched.'];
  if (queue.state === QueueState.Exhausted) return ['exhausted', 'It has no URI left.'];
  if (queue.state === QueueState.Retired) {
    const isSpent = queue.totalBudget >= 0 && queue.spent >= queue.totalBudget;
    const cause = isSpent
      ? `It has spent its queueTotalBudget of ${queue.totalBudget}`
      : 'A budget, a quota or forceRetire has retired it';
    return ['retired', `${cause}. Change that, and wake the retired queues.`];
  }
  if (queue.state === QueueState.Inactive) {
    return queue.precedence >= rota.precedenceFloor
      ? ['ineligible', `Its precedence of ${queue.precedence} is not below precedenceFloor.`]
      : ['inactive', `It waits for its turn, at precedence ${queue.precedence}.`];
  }
  if (queue.wakeAt <= Date.now()) return ['ready', 'It waits for a free toe.'];
  const isPolite = attempts === 0 || queue.wakeAt - queue.lastDequeueAt === queue.restMs;
  return [
    'snoozed',
    isPolite
      ? 'It rests after its last URI, for politeness.'
      : `Its next URI is to be tried again. Attempts so far: ${attempts}.`,
  ];
}
