import { createHash, hash, type Hash } from 'node:crypto';
import { dirname } from 'node:path';
import { Recording, Spool, type WorkerContext } from '../../crawl/index.js';
import { ChunkReader, type Receiver, type ResponseHead } from '../../http/index.js';
import { outgrowsDisk } from './outgrows-disk.js';

const DISK_CHECK_BYTES = 16 * 1024 * 1024;

/** Stores a reply as it arrives, and digests the body that is stored. */
export class ReplyRecorder implements Receiver {
  readonly recording: Recording;
  /** The disk could not take more of it. */
  isFull = false;
  #declaredLength = -1;
  #nextDiskCheck = DISK_CHECK_BYTES;
  /** Only a body that outgrows memory is digested piece by piece: one call costs much less. */
  #runningDigest: Hash | undefined = undefined;

  constructor(
    private readonly worker: WorkerContext,
    private readonly algorithm: string | undefined,
    private readonly wantsBody: (head: ResponseHead) => boolean,
  ) {
    this.recording = new Recording(new Spool(worker.recordingMemoryBytes, () => worker.scratchPath()));
  }

  begin(head: ResponseHead, bodyStart: number): boolean {
    this.recording.bodyStart = bodyStart;
    this.#declaredLength = head.contentLength;
    return this.wantsBody(head);
  }

  write(bytes: Buffer): void {
    const { response, bodyStart } = this.recording;
    if (response.size + bytes.length <= this.worker.recordingMemoryBytes) return response.append(Buffer.from(bytes));
    if (this.algorithm !== undefined) {
      this.#runningDigest ??= createHash(this.algorithm).update(response.read(bodyStart));
      this.#runningDigest.update(bytes.subarray(Math.max(0, bodyStart - response.size)));
    }
    // Past its limit the spool writes the bytes out at once, so they need no copy.
    response.append(bytes);
    if (response.size < this.#nextDiskCheck) return;
    this.#nextDiskCheck += DISK_CHECK_BYTES;
    this.isFull = outgrowsDisk(dirname(this.worker.scratchPath()), this.#declaredLength);
  }

  digest(withoutChunking: boolean): Buffer | undefined {
    if (this.algorithm === undefined) return undefined;
    const { response, bodyStart } = this.recording;
    // Heritrix quirk: a head without an empty line is all body, yet none of it is digested.
    if (bodyStart === 0) return hash(this.algorithm, '', 'buffer');
    const unchunked = withoutChunking && this.recording.chunked ? this.#digestOfChunks(this.algorithm) : undefined;
    return unchunked ?? this.#runningDigest?.digest() ?? quickDigest(this.algorithm, response.read(bodyStart));
  }

  /** Nothing if the body only claims to be chunked. */
  #digestOfChunks(algorithm: string): Buffer | undefined {
    const { response, bodyStart } = this.recording;
    const [reader, digest] = [new ChunkReader(), createHash(algorithm)];
    for (const piece of response.pieces(bodyStart))
      reader.read(piece, (start, end) => digest.update(piece.subarray(start, end)));
    return reader.fault === undefined ? digest.digest() : undefined;
  }
}

/** A digest that comes as text needs no memory of its own outside the heap. */
const quickDigest = (algorithm: string, bytes: Buffer): Buffer =>
  Buffer.from(hash(algorithm, bytes, 'binary'), 'binary');
