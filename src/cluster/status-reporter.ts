import type { NodeHost } from '../engine/index.js';
import type { KafkaClient } from '../kafka/index.js';
import type { Holdings } from './holdings.js';
import type { Outbox } from './outbox.js';
import type { NodeStatus } from './records.js';

/** The limits of the whole crawl are as late as this. */
const WHILE_BUSY_MS = 500;
export const AT_LEAST_EVERY_MS = 5000;

/** Tells the other nodes, and `cluster status`, how far this node has come. */
export class StatusReporter {
  #last = { at: 0, text: '' };
  #sending: Promise<void> = Promise.resolve();
  #before: NodeStatus['before'];

  constructor(
    private readonly host: NodeHost,
    private readonly client: KafkaClient,
    private readonly topic: string,
    private readonly node: string,
    private readonly holdings: Holdings,
    private readonly outbox: Outbox,
    earlier: NodeStatus | undefined,
  ) {
    this.#before = earlier && (earlier.before ?? { at: earlier.at, read: earlier.read });
  }

  /** Sends the status if it is due. With `farewell`, it is the last. */
  report(isIdle: boolean, farewell?: 'left' | 'finished'): Promise<void> {
    const { crawl, launchId } = this.host;
    const crawling = this.holdings.inPhase('crawling');
    if (crawling.length > 0) this.#before = undefined;
    const status: Omit<NodeStatus, 'at'> = {
      kind: 'node',
      node: this.node,
      launchId,
      writer: this.outbox.writer,
      committed: this.outbox.committedMark,
      state: farewell ?? this.#state,
      read: Object.fromEntries(crawling.map(({ partition, cursor }) => [partition, cursor.uris])),
      before: this.#before,
      isIdle,
      counts: crawl.frontier.counts,
      crawled: crawl.controller.statisticsTracker.value.crawled.toNumbers(),
    };
    const [at, text] = [Date.now(), JSON.stringify(status)];
    const pause = text === this.#last.text ? AT_LEAST_EVERY_MS : isIdle || farewell ? 0 : WHILE_BUSY_MS;
    if (Math.abs(at - this.#last.at) < pause) return this.#sending;
    this.#last = { at, text };
    const message = { topic: this.topic, partition: 0, key: this.node, value: JSON.stringify({ ...status, at }) };
    return (this.#sending = this.#sending.then(() => this.client.send([message], 'status')));
  }

  get #state(): string {
    if (this.host.isWaitingForRoom()) return 'waiting for the disk';
    return this.holdings.inPhase('catchingUp').length > 0 ? 'catching up' : this.host.control.state.toLowerCase();
  }
}
