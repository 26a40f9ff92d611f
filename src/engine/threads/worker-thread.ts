import { MessageChannel, type MessagePort, type Worker } from 'node:worker_threads';
import { Shared, type Dispatch, type ToMain, type ToWorker, type WorkerSetup } from './messages.js';
import { newThread } from './new-thread.js';

export interface WorkerListener {
  received(worker: WorkerThread, message: ToMain): void;
  /** Call `reply` soon: the worker is blocked until then. */
  asked(worker: WorkerThread, port: number, question: unknown, reply: (answer: unknown) => void): void;
  died(worker: WorkerThread, cause: Error): void;
}

/** Main's handle on one worker. */
export class WorkerThread {
  /** How many URIs it has. */
  load = 0;
  hasStarted = false;
  isEnded = false;
  readonly index: number;
  readonly #thread: Worker;
  readonly #questions: MessagePort;
  readonly #shared = new Int32Array(new SharedArrayBuffer(Shared.Length * Int32Array.BYTES_PER_ELEMENT));
  #dispatches: Dispatch[] = [];
  #lastBeat = 0;
  #silentChecks = 0;

  constructor(setup: Omit<WorkerSetup, 'shared' | 'questions'>, listener: WorkerListener) {
    this.index = setup.index;
    const { port1, port2 } = new MessageChannel();
    this.#questions = port1;
    this.#thread = newThread(setup.memoryShare);
    this.#thread.postMessage({ ...setup, shared: this.#shared, questions: port2 } satisfies WorkerSetup, [port2]);
    this.#thread.on('message', (message: ToMain) => listener.received(this, message));
    this.#thread.on('error', (cause: Error) => listener.died(this, cause));
    this.#thread.on('exit', (code) => listener.died(this, new Error(`it exited with code ${code}`)));
    port1.on('message', ([port, question]: [number, unknown]) => {
      listener.asked(this, port, question, (answer) => {
        port1.postMessage(answer);
        Atomics.store(this.#shared, Shared.Answered, 1);
        Atomics.notify(this.#shared, Shared.Answered);
      });
    });
  }

  /** The toe, or 0, the processor's counter port, or -1, and the pattern, or 0, that it was last computing on. */
  get computing(): { toe: number; processor: number; pattern: number } {
    return {
      toe: this.#shared[Shared.ComputingToe]!,
      processor: this.#shared[Shared.ComputingProcessor]!,
      pattern: this.#shared[Shared.Pattern]!,
    };
  }

  /** For how many calls in a row it has shown no sign of life. Counting calls, not time, forgives a machine that slept. */
  checkSilence(): number {
    const beat = Atomics.load(this.#shared, Shared.Heartbeat);
    this.#silentChecks = beat === this.#lastBeat ? this.#silentChecks + 1 : 0;
    this.#lastBeat = beat;
    return this.#silentChecks;
  }

  post(message: ToWorker): void {
    this.#thread.postMessage(message);
  }

  assign(dispatch: Dispatch): void {
    this.load++;
    this.#dispatches.push(dispatch);
  }

  sendAssigned(): void {
    if (this.#dispatches.length === 0) return;
    this.post({ kind: 'dispatch', dispatches: this.#dispatches });
    this.#dispatches = [];
  }

  async end(): Promise<void> {
    this.isEnded = true;
    this.#questions.close();
    await this.#thread.terminate();
  }
}
