import { Worker } from 'node:worker_threads';

/** The build puts the workers' entry beside every other file of the program. */
const ENTRY = new URL('./worker-main.js', import.meta.url);

let early: Worker | undefined;

/** Lets the first worker load the program beside main. It keeps no process alive until it is taken. */
export function startThreadEarly(): void {
  try {
    const thread = (early = new Worker(ENTRY));
    thread.unref();
    thread.once('error', () => early === thread && (early = undefined));
  } catch {
    // As after an error in it, the thread that takes its place meets the same fault, and reports it.
  }
}

/** A thread that waits for its `WorkerSetup`. */
export function newThread(): Worker {
  const thread = early ?? new Worker(ENTRY);
  early = undefined;
  thread.ref();
  return thread;
}
