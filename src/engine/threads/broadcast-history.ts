import type { ToWorker } from './messages.js';

type BroadcastMessage = Extract<ToWorker, { kind: 'broadcast' }>;

/** Everything that a new worker must hear first, in the order in which the others heard it. */
export class BroadcastHistory {
  #messages: BroadcastMessage[] = [];

  get messages(): readonly BroadcastMessage[] {
    return this.#messages;
  }

  add(message: BroadcastMessage, outdatedPorts?: readonly number[]): void {
    if (outdatedPorts) this.#messages = this.#messages.filter(({ port }) => !outdatedPorts.includes(port));
    this.#messages.push(message);
  }
}
