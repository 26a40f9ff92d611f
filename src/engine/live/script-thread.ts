import { MessageChannel, Worker, type MessagePort } from 'node:worker_threads';
import type { JobCall, JobReply, Language } from '../../script/index.js';
import type { ScriptRequest, ScriptSetup } from './script-messages.js';

/** The build puts this entry beside every other file of the program. */
const ENTRY = new URL('./script-main.js', import.meta.url);
const MAX_HEAP_MB = 1024;
const MAX_OUTPUT_CHARACTERS = 256 * 1024 * 1024;

export interface ScriptResult {
  rawOut: string;
  htmlOut: string;
  /** The Java name of what went wrong, the line and the reason. */
  exception: string | undefined;
}

/** An operator's script in a thread of its own, so that it can neither stall the crawl nor outlive it. */
export class ScriptThread {
  /** Settles once the thread has ended and its last call is complete. It never rejects. */
  readonly result: Promise<ScriptResult>;
  readonly #output = { rawOut: '', htmlOut: '' };
  readonly #answered = new Int32Array(new SharedArrayBuffer(Int32Array.BYTES_PER_ELEMENT));
  readonly #port: MessagePort;
  #serving: Promise<void> = Promise.resolve();
  #end!: (exception: string | undefined) => void;

  constructor(
    source: string,
    language: Language,
    private readonly perform: (call: JobCall) => Promise<JobReply>,
  ) {
    const { port1, port2 } = new MessageChannel();
    this.#port = port1;
    const thread = new Worker(ENTRY, {
      workerData: { source, language, port: port2, answered: this.#answered } satisfies ScriptSetup,
      transferList: [port2],
      resourceLimits: { maxOldGenerationSizeMb: MAX_HEAP_MB },
    });
    port1.on(
      'message',
      (request: ScriptRequest) =>
        (this.#serving = this.#serve(request).catch((error: Error) => this.stop(error.message))),
    );
    thread.on('error', (error: Error) => this.stop(error.message));
    thread.on('exit', () => this.stop('its thread ended'));
    this.result = new Promise<string | undefined>((resolve) => (this.#end = resolve)).then(async (exception) => {
      port1.removeAllListeners('message').close();
      await Promise.all([thread.terminate(), this.#serving]);
      return { ...this.#output, exception };
    });
  }

  stop(reason: string): void {
    this.#end(`java.lang.InterruptedException: the script was stopped: ${reason}`);
  }

  async #serve(request: ScriptRequest): Promise<void> {
    if (request.kind === 'ended') return this.#end(request.exception);
    if (request.kind === 'write') {
      if (this.#output[request.output].length + request.text.length > MAX_OUTPUT_CHARACTERS)
        return this.stop('it wrote too much');
      this.#output[request.output] += request.text;
    }
    this.#port.postMessage(request.kind === 'call' ? await this.perform(request.call) : { value: null });
    Atomics.store(this.#answered, 0, 1);
    Atomics.notify(this.#answered, 0);
  }
}
