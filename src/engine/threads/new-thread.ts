import { Worker } from 'node:worker_threads';

/** The build puts the workers' entry beside every other file of the program. */
const ENTRY = new URL('./worker-main.js', import.meta.url);

/**
 * After Node 22 a thread's young generation may be four times this large. Dead bodies then wait so long for a quick
 * collection that their bulk forces full ones, which costs time as well as memory.
 */
const OPTIONS = parseInt(process.versions.node) > 22 ? { resourceLimits: { maxYoungGenerationSizeMb: 48 } } : {};

let early: Worker | undefined;

/** Lets the first worker load the program beside main. It keeps no process alive until it is taken. */
export function startThreadEarly(): void {
  try {
    const thread = (early = new Worker(ENTRY, OPTIONS));
    thread.unref();
    thread.once('error', () => early === thread && (early = undefined));
  } catch {
    // As after an error in it, the thread that takes its place meets the same fault, and reports it.
  }
}

/** A thread that waits for its `WorkerSetup`. */
export function newThread(): Worker {
  const thread = early ?? new Worker(ENTRY, OPTIONS);
  early = undefined;
  thread.ref();
  return thread;
}
