import { isOutOfSpace, type LogLevel } from '../crawl/index.js';
import { formatBytes } from '../java/index.js';
import { BoundedCache } from '../store/index.js';
import type { Gate } from './gate.js';
import type { ScratchFailure } from './threads/messages.js';

const SCRATCH_RETRY_MS = 5000;
const LONGEST_WAIT_MS = 300_000;
const REMEMBERED_URLS = 5000;
const ALERT_EVERY_MS = 300_000;

/** Holds the crawl while a disk is full or a scratch file fails, tells the operator, and lets it go on by itself. */
export class SpaceWatch {
  /** A commit waits for room. */
  isStalled = false;
  #scratchTimer: NodeJS.Timeout | undefined;
  #scratchAlertAt = 0;
  /** The visit that has lacked the most room since the crawl last went on. */
  #neediest: ScratchFailure | undefined;
  /** By URL. One that fails again has met a limit that the probe cannot see, such as a quota. */
  readonly #nextWaits = new BoundedCache<string, number>(REMEMBERED_URLS);

  constructor(
    private readonly gate: Gate,
    /** Throws while a scratch file of this size would fail. */
    private readonly probe: (bytes: number) => void,
    private readonly goOn: () => void,
    private readonly tell: (level: LogLevel, message: string) => void,
  ) {}

  /** No URI should be started for now. */
  get isShort(): boolean {
    return this.#scratchTimer !== undefined;
  }

  commitStalled(error: Error): void {
    this.isStalled = true;
    this.gate.hold();
    this.#alert(error.message);
  }

  commitRecovered(): void {
    this.isStalled = false;
    this.tell('INFO', 'The disk has room again, and the crawl goes on.');
    this.gate.release();
  }

  scratchFailed(failure: ScratchFailure): void {
    const { url, message, isFull, isOutput = false, bytes } = failure;
    if (isFull && !isOutput && bytes > (this.#neediest?.bytes ?? 0)) this.#neediest = failure;
    const waitMs = this.#nextWaits.get(url) ?? SCRATCH_RETRY_MS;
    this.#nextWaits.set(url, Math.min(waitMs * 2, LONGEST_WAIT_MS));
    this.#wait(waitMs, message, isFull, isOutput);
  }

  close(): void {
    clearTimeout(this.#scratchTimer);
  }

  #wait(waitMs: number, message: string, isFull: boolean, isOutput = false): void {
    this.#scratchTimer ??= setTimeout(() => this.gate.pass(() => this.#tryScratch()), waitMs);
    if (Date.now() - this.#scratchAlertAt < ALERT_EVERY_MS) return;
    this.#scratchAlertAt = Date.now();
    if (isOutput) return this.#alert(message);
    const need = this.#neediest && `, where ${this.#neediest.url} needs over ${formatBytes(this.#neediest.bytes)}`;
    if (isFull) return this.#alert(`in the scratch folder${need ?? ''}: ${message}`);
    this.tell('SEVERE', `A scratch file has failed (${message}). The crawl waits, and tries again by itself.`);
  }

  /** To try with a URI instead would fetch it from its site again and again. */
  #tryScratch(): void {
    this.#scratchTimer = undefined;
    try {
      this.probe(this.#neediest?.bytes ?? 0);
    } catch (error) {
      return this.#wait(SCRATCH_RETRY_MS, (error as Error).message, isOutOfSpace(error));
    }
    this.#neediest = undefined;
    this.goOn();
  }

  #alert(cause: string): void {
    this.tell(
      'SEVERE',
      `The disk is full (${cause}). The crawl is paused, and continues by itself once there is room.`,
    );
  }
}
