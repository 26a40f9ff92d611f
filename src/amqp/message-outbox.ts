import { join } from 'node:path';
import type { MainContext, OutputFile } from '../crawl/index.js';
import { DiskFifo, type FifoState } from '../store/index.js';
import type { Outcome } from './outcome.js';
import { OUTBOX, UnclaimedOutboxes } from './unclaimed-outboxes.js';

const SEND_EVERY_MS = 250;
const BATCH_SIZE = 500;
/** A larger message goes alone, so that its refusal makes no other go twice. */
const BATCH_CHARACTERS = 256 << 10;
const REFUSED_FILE = 'refused-messages.jsonl';

export type Letter<Destination> = [destination: Destination, message: object];

/** Takes letters to one kind of broker. */
export interface Courier<Destination> {
  readonly kind: string;
  /** Letters for the same broker go out together. */
  brokerOf(destination: Destination): { readonly isResting: boolean };
  /** Done if the broker has confirmed them all. A single letter is refused only if it can never go. It never throws. */
  deliver(letters: Letter<Destination>[]): Promise<Outcome>;
  /** For the operator, without a password. */
  describe(destination: Destination): object;
  close(): Promise<void>;
}

/**
 * Holds messages in the crawl's state until they are committed and a broker has confirmed them. After a crash some may
 * go out twice, but none is lost. The state outlives the launch, so the next one sends what is left. What a
 * broker will never take goes to a file. On main only.
 */
export class MessageOutbox<Destination> {
  #refused: { file: OutputFile; count: number } | undefined;

  private constructor(
    private readonly main: MainContext,
    private readonly courier: Courier<Destination>,
    private readonly letters: DiskFifo,
    private readonly unclaimed: UnclaimedOutboxes,
  ) {}

  static async open<D>(
    main: MainContext,
    folder: string,
    name: string,
    courier: Courier<D>,
  ): Promise<MessageOutbox<D>> {
    const state = await main.lastingState(folder);
    const unclaimed = await UnclaimedOutboxes.in(state);
    unclaimed.claim(name);
    const kept = state.keep<{ list?: FifoState }>(OUTBOX + name, {});
    const letters = new DiskFifo(state.store, state.reserve(`letters ${name}`), kept.list);
    state.beforeCommit(() => (kept.list = letters.state));
    const outbox = new MessageOutbox(main, courier, letters, unclaimed);
    main.every(SEND_EVERY_MS, () => outbox.#send(false));
    return outbox;
  }

  add(destination: Destination, message: object): void {
    this.letters.push(JSON.stringify([destination, message]));
  }

  async close(): Promise<void> {
    await this.#send(true);
    await this.courier.close();
    if (this.#refused && this.#refused.count > 1) {
      const { count, file } = this.#refused;
      this.main.log('SEVERE', `${count} ${this.courier.kind} messages were refused. They are in ${file.path}.`);
    }
    const left = this.letters.size;
    if (left > 0)
      this.main.log('SEVERE', `${left} ${this.courier.kind} messages are unsent. The job's next run tries them again.`);
  }

  async #send(isLastChance: boolean): Promise<void> {
    this.unclaimed.warnOnce(this.main.log);
    let due = this.letters.size;
    if (due === 0 || (!isLastChance && this.courier.brokerOf(this.#nextBatch(1)[0]![0]).isResting)) return;
    await this.main.commit();
    await this.main.breathe();
    // The letters of a refused batch go one by one, which shows the culprits.
    let suspects = 0;
    while (due > 0 && !this.main.control.isHurried) {
      const batch = this.#nextBatch(suspects-- > 0 ? 1 : Math.min(due, BATCH_SIZE));
      const outcome = await this.courier.deliver(batch);
      if (outcome.status === 'failed') return;
      await this.main.breathe();
      if (outcome.status === 'refused' && batch.length > 1) {
        suspects = batch.length;
        continue;
      }
      if (outcome.status === 'refused') this.#setAside(batch[0]!, outcome.reason);
      batch.forEach(() => this.letters.shift());
      due -= batch.length;
    }
  }

  /** The file is committed together with the letter's removal. */
  #setAside([destination, message]: Letter<Destination>, reason: string): void {
    const { main, courier } = this;
    const refused = (this.#refused ??= {
      file: main.files.open(join(main.jobDir, main.launchId, REFUSED_FILE)),
      count: 0,
    });
    refused.file.append(`${JSON.stringify({ ...courier.describe(destination), reason, message })}\n`);
    if (refused.count++ > 0) return;
    main.log('SEVERE', `Refused ${courier.kind} messages are set aside in ${refused.file.path}. The first: ${reason}`);
  }

  /** The first letters that are for one broker. */
  #nextBatch(most: number): Letter<Destination>[] {
    const batch: Letter<Destination>[] = [];
    let characters = 0;
    for (const line of this.letters) {
      if ((characters += line.length) > BATCH_CHARACTERS && batch.length > 0) break;
      const letter = JSON.parse(line) as Letter<Destination>;
      if (batch[0] && this.courier.brokerOf(letter[0]) !== this.courier.brokerOf(batch[0][0])) break;
      if (batch.push(letter) === most) break;
    }
    return batch;
  }
}
