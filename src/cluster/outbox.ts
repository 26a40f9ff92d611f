import { randomBytes } from 'node:crypto';
import { EventEmitter, once } from 'node:events';
import type { NodeHost } from '../engine/index.js';
import type { KafkaClient, Message } from '../kafka/index.js';
import type { State } from '../store/index.js';
import type { Mark, Topics } from './records.js';

/** How long a record waits for others to share its commit, unless the crawl waits for it. */
const LINGER_MS = 100;
const BEHIND_CHARACTERS = 16 << 20;
/** A later stage is sent only when Kafka has the earlier: a seed's scope before the seed, links before their source. */
const STAGES: (keyof Topics)[][] = [['control'], ['uris'], ['finished', 'status']];

type Letter = [topic: keyof Topics, partition: number, value: string, key?: string];

/** The letters of one commit. */
interface Bundle {
  number: number;
  letters: Letter[];
  characters: number;
  whenSent: (() => void)[];
}

const keptIn = (state: State) =>
  state.keep('cluster outbox', { first: 0, next: 0, serials: {} as Record<string, number> });

/** Sends what this node has to tell, but only once it is committed. What a crash leaves unsent goes out at the next start. */
export class Outbox {
  static isIn(state: State, [writer, serial]: Mark): boolean {
    return serial <= (keptIn(state).serials[writer] ?? -1);
  }

  committedMark: Mark | undefined;
  /** New for each run, so that a state from a backup never uses a serial twice. */
  readonly writer = randomBytes(6).toString('base64url');
  readonly #kept: ReturnType<typeof keptIn>;
  readonly #prefix: string;
  readonly #progress = new EventEmitter().setMaxListeners(0);
  readonly #committed: Bundle[] = [];
  readonly #sealed: Bundle[] = [];
  #open: Bundle | undefined;
  #sealedMark: Mark | undefined;
  #characters = 0;
  #isSending = false;
  #isUrgent = false;
  #isClosed = false;
  #timer: NodeJS.Timeout | undefined;

  constructor(
    private readonly host: NodeHost,
    private readonly client: KafkaClient,
    private readonly topics: Topics,
  ) {
    const { state } = host;
    this.#kept = keptIn(state);
    this.committedMark = this.#sealedMark = Object.entries(this.#kept.serials).at(-1);
    this.#kept.serials[this.writer] = 0;
    this.#prefix = state.reserve('o');
    state.beforeCommit(() => this.#seal());
    for (let number = this.#kept.first; number < this.#kept.next; number++) {
      const letters = JSON.parse(state.store.get(this.#prefix + number)!) as Letter[];
      this.#committed.push({ number, letters, characters: 0, whenSent: [] });
    }
  }

  get isEmpty(): boolean {
    return this.#open === undefined && this.#kept.first === this.#kept.next;
  }

  get isBehind(): boolean {
    return this.#characters > BEHIND_CHARACTERS;
  }

  /** A function that tells whether Kafka has all that was added before this call. */
  watchSoFar(): () => boolean {
    const next = this.#kept.next + (this.#open ? 1 : 0);
    return () => this.#kept.first >= next;
  }

  nextSerial(): number {
    return ++this.#kept.serials[this.writer]!;
  }

  /** Whether the local state holds what a record says, because it came from there. */
  wrote(writer: string, serial = 0): boolean {
    return serial <= (this.#kept.serials[writer] ?? -1);
  }

  add(topic: keyof Topics, partition: number, record: object, key?: string, whenSent?: () => void): void {
    const bundle = (this.#open ??= { number: -1, letters: [], characters: 0, whenSent: [] });
    const value = JSON.stringify(record);
    bundle.letters.push([topic, partition, value, key]);
    bundle.characters += value.length;
    this.#characters += value.length;
    if (whenSent) bundle.whenSent.push(whenSent);
    this.#timer ??= setTimeout(() => this.hurry(), LINGER_MS).unref();
  }

  /** Commits now, or as soon as the last commit's letters are out. */
  hurry(): void {
    if (this.#open === undefined || this.#isUrgent) return;
    this.#isUrgent = true;
    if (!this.#isSending && this.#sealed.length === 0) this.#commit();
  }

  committed(): void {
    this.committedMark = this.#sealedMark;
    this.#committed.push(...this.#sealed.splice(0));
    this.#sendCommitted();
  }

  /** Settles when more has been sent, or `wake` is called. */
  async progress(): Promise<void> {
    this.hurry();
    await once(this.#progress, 'step');
  }

  wake(): void {
    this.#progress.emit('step');
  }

  close(): void {
    this.#isClosed = true;
    clearTimeout(this.#timer);
  }

  #commit(): void {
    // The other outcomes of this turn of the event loop share the commit.
    setImmediate(() => this.#isClosed || void this.host.commit());
  }

  #seal(): void {
    this.#sealedMark = [this.writer, this.#kept.serials[this.writer]!];
    const bundle = this.#open;
    if (bundle === undefined) return;
    clearTimeout(this.#timer);
    this.#open = this.#timer = undefined;
    this.#isUrgent = false;
    bundle.number = this.#kept.next++;
    this.host.state.store.put(this.#prefix + bundle.number, JSON.stringify(bundle.letters));
    this.#sealed.push(bundle);
  }

  #sendCommitted(): void {
    if (this.#isSending || this.#isClosed || this.#committed.length === 0) return;
    this.#isSending = true;
    const bundles = this.#committed.splice(0);
    this.#send(bundles.flatMap(({ letters }) => letters)).then(
      () => this.#isClosed || this.host.pass(() => this.#sent(bundles)),
      (error: Error) => this.#isClosed || this.host.fail(error),
    );
  }

  async #send(letters: Letter[]): Promise<void> {
    for (const stage of STAGES) {
      const messages = letters
        .filter(([topic]) => stage.includes(topic))
        .map(([topic, partition, value, key]): Message => ({
          topic: this.topics[topic],
          partition,
          value,
          key: key ?? undefined,
        }));
      await this.client.send(messages);
    }
  }

  #sent(bundles: Bundle[]): void {
    this.#isSending = false;
    for (const { number, characters, whenSent } of bundles) {
      this.host.state.store.delete(this.#prefix + number);
      this.#kept.first = number + 1;
      this.#characters -= characters;
      for (const tell of whenSent) tell();
    }
    if (this.#isUrgent && this.#sealed.length === 0) this.#commit();
    this.#sendCommitted();
    this.wake();
  }
}
