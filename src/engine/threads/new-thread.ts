import { Worker, type WorkerOptions } from 'node:worker_threads';

/** The build puts the workers' entry beside every other file of the program. */
const ENTRY = new URL('./worker-main.js', import.meta.url);

/**
 * A young generation is half of a busy worker's memory, so many workers get small ones. V8 would round other sizes up.
 * Above the largest, as is Node 24's default, dead bodies wait so long that their bulk forces full collections.
 */
function optionsFor(workerCount: number): WorkerOptions {
  return { resourceLimits: { maxYoungGenerationSizeMb: workerCount <= 2 ? 48 : workerCount <= 4 ? 24 : 12 } };
}

let early: Worker | undefined;

/** Lets the first worker load the program beside main. It keeps no process alive until it is taken. */
export function startThreadEarly(): void {
  try {
    const thread = (early = new Worker(ENTRY, optionsFor(1)));
    thread.unref();
    thread.once('error', () => early === thread && (early = undefined));
  } catch {
    // As after an error in it, the thread that takes its place meets the same fault, and reports it.
  }
}

/** A thread that waits for its `WorkerSetup`. */
export function newThread(workerCount: number): Worker {
  const thread = early ?? new Worker(ENTRY, optionsFor(workerCount));
  early = undefined;
  thread.ref();
  return thread;
}
