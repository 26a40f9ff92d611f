import type { NodeHost } from '../engine/index.js';
import type { AnswerWatch } from './answer-watch.js';
import type { Outbox } from './outbox.js';
import type { StatusBoard } from './status-board.js';
import type { StatusReporter } from './status-reporter.js';

/** Finds out whether the whole crawl has run empty. */
export class EndWatch {
  isCrawlEmpty = false;
  /** Nor is a first answer over AMQP awaited. */
  isEmptyAndAnswered = false;

  constructor(
    private readonly host: NodeHost,
    private readonly board: StatusBoard,
    private readonly outbox: Outbox,
    private readonly reporter: StatusReporter,
    private readonly answers: AnswerWatch,
    private readonly partitions: number,
    private readonly readEnds: () => Promise<number[]>,
  ) {}

  /**
   * An idle node has finished all that it has read, and Kafka has the links. So if every partition still ends where such
   * a report says, and the ends were read after the reports, nothing is left that could add a URI.
   */
  async look(): Promise<void> {
    // Before the report, so that whoever finds this node idle knows what it has published.
    this.answers.tell();
    const isIdle = this.board.isSeeded && this.host.isEmpty() && this.outbox.isEmpty;
    await this.reporter.report(isIdle);
    const idleAt = isIdle ? this.board.offsets(this.partitions, (status) => status.isIdle) : [-1];
    const { isAwaited } = this.answers;
    const ends = idleAt.includes(-1) ? undefined : await this.readEnds();
    this.isCrawlEmpty = ends?.every((end, partition) => end === idleAt[partition]) ?? false;
    this.isEmptyAndAnswered = this.isCrawlEmpty && !isAwaited;
  }
}
