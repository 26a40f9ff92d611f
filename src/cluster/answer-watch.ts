import { urlTrafficOf, type UrlTraffic } from '../amqp/url-traffic.js';
import type { State } from '../store/index.js';
import type { StatusRecord } from './records.js';
import type { StatusBoard } from './status-board.js';

/** Tells all nodes of the first URL that is published over AMQP, and of the first that is received. */
export class AnswerWatch {
  readonly #traffic: UrlTraffic;
  readonly #told = new Set<keyof UrlTraffic>();

  constructor(
    state: State,
    private readonly board: StatusBoard,
    private readonly announce: (record: StatusRecord) => void,
  ) {
    this.#traffic = urlTrafficOf(state);
  }

  /** Kafka has a received URL before the word of it. */
  get isAwaited(): boolean {
    return this.board.traffic.has('published') && !this.board.traffic.has('received');
  }

  tell(): void {
    for (const kind of ['published', 'received'] as const) {
      if (this.#traffic[kind] === 0 || this.#told.has(kind) || this.board.traffic.has(kind)) continue;
      this.#told.add(kind);
      this.announce({ kind });
    }
  }
}
