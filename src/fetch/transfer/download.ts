import { createHash, type Hash } from 'node:crypto';
import { dirname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { Recording, Spool, type Visit, type WorkerContext } from '../../crawl/index.js';
import { HttpError, TOO_SLOW, type Limits } from '../../http/index.js';
import { base32, digestAlgorithmOf } from '../../java/index.js';
import { outgrowsDisk } from '../http/outgrows-disk.js';

/** The longest delay that a timer takes. */
export const MAX_TIMER_MS = 2 ** 31 - 1;

export const TOO_LONG = 'org.archive.io.RecorderLengthExceededException';

const DISK_CHECK_BYTES = 16 * 1024 * 1024;

type Source = AsyncIterable<Buffer> | Iterable<Buffer>;

const tooSlow = (): HttpError => new HttpError(TOO_SLOW, 'The transfer took too long');

/** Records content that arrives as a stream, within limits on length, time and rate. */
export class Download {
  readonly recording: Recording;
  readonly #hash: Hash | undefined;

  constructor(
    private readonly visit: Visit,
    private readonly worker: WorkerContext,
    private readonly limits: Omit<Limits, 'idleMs'>,
    private readonly digestName?: string,
  ) {
    this.#hash = digestName === undefined ? undefined : createHash(digestAlgorithmOf(digestName)!);
    this.recording = new Recording(new Spool(worker.recordingMemoryBytes, () => worker.scratchPath()));
    visit.recording = this.recording;
  }

  /** What comes before the content. It is kept whole, and is not digested. */
  begin(head: Buffer): void {
    this.recording.response.append(head);
    this.recording.bodyStart = head.length;
  }

  /**
   * Reads to the end, and notes the size and digest of what came, even after a failure. The caller closes the source.
   * @throws HttpError
   */
  async take(source: Source, declaredLength = -1, totalMs = this.limits.totalMs): Promise<void> {
    const late = new AbortController();
    let timer: NodeJS.Timeout | undefined;
    try {
      await new Promise<void>((resolve, reject) => {
        if (totalMs > 0) timer = setTimeout(() => reject(tooSlow()), Math.min(totalMs, MAX_TIMER_MS));
        this.#copy(source, declaredLength, late.signal).then(resolve, reject);
      });
    } finally {
      clearTimeout(timer);
      late.abort();
      this.visit.contentSize = this.recording.response.size;
      this.visit.contentLength = this.visit.contentSize - this.recording.bodyStart;
      if (this.#hash) this.visit.digest = `${this.digestName}:${base32(this.#hash.digest())}`;
    }
  }

  async #copy(source: Source, declaredLength: number, signal: AbortSignal): Promise<void> {
    const { response } = this.recording;
    const { maxBytes, bytesPerMs } = this.limits;
    const startedAt = Date.now();
    // Heritrix quirk: the byte that proves the content too long is kept.
    const cutAt = maxBytes > 0 ? Math.max(maxBytes, response.size) + 1 : Infinity;
    let nextDiskCheck = DISK_CHECK_BYTES;
    for await (const bytes of source) {
      if (signal.aborted) return;
      const kept = bytes.subarray(0, cutAt - response.size);
      response.append(kept);
      this.#hash?.update(kept);
      if (response.size === cutAt) {
        throw new HttpError(TOO_LONG, `It is over ${maxBytes} bytes long`);
      }
      if (response.size >= nextDiskCheck) {
        nextDiskCheck += DISK_CHECK_BYTES;
        const isFull = outgrowsDisk(dirname(this.worker.scratchPath()), declaredLength);
        if (isFull) throw new HttpError(TOO_LONG, `The disk cannot hold more than ${response.size} bytes of it`);
      }
      const debtMs = bytesPerMs > 0 ? startedAt + response.size / bytesPerMs - Date.now() : 0;
      if (debtMs > 0) await sleep(debtMs, undefined, { signal });
    }
  }
}
