import type { ConnectionListener, SocketLike } from './connection.js';

const PIECE_BYTES = 16 * 1024;

/** Hands a socket's events on no faster than a rate. The socket is paused meanwhile, which slows the server too. */
export class Throttle implements ConnectionListener {
  readonly #startedAt = Date.now();
  readonly #backlog: (Buffer | (() => void))[] = [];
  #passed = 0;
  #timer: NodeJS.Timeout | undefined = undefined;
  #isStopped = false;

  constructor(
    private readonly bytesPerMs: number,
    private readonly socket: SocketLike,
    private readonly listener: ConnectionListener,
  ) {}

  /** How long it will take until the bytes handed on so far are within the rate. */
  get debtMs(): number {
    return this.#startedAt + this.#passed / this.bytesPerMs - Date.now();
  }

  get isHolding(): boolean {
    return this.#backlog.length > 0;
  }

  onBytes(bytes: Buffer): void {
    for (let at = 0; at < bytes.length; at += PIECE_BYTES) {
      this.#backlog.push(Buffer.from(bytes.subarray(at, at + PIECE_BYTES)));
    }
    this.#pass();
  }

  onEnd(): void {
    this.#backlog.push(() => this.listener.onEnd());
    this.#pass();
  }

  onError(error: Error): void {
    this.#backlog.push(() => this.listener.onError(error));
    this.#pass();
  }

  stop(): void {
    this.#isStopped = true;
    clearTimeout(this.#timer);
    this.socket.resume();
  }

  #pass(): void {
    while (this.#timer === undefined && !this.#isStopped) {
      const { debtMs } = this;
      if (debtMs > 0) return this.#rest(debtMs);
      const next = this.#backlog.shift();
      if (next === undefined) return void this.socket.resume();
      if (typeof next === 'function') return next();
      this.#passed += next.length;
      this.listener.onBytes(next);
    }
  }

  #rest(milliseconds: number): void {
    this.socket.pause();
    this.#timer = setTimeout(() => {
      this.#timer = undefined;
      this.#pass();
    }, milliseconds);
  }
}
