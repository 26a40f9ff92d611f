import { Worker, type WorkerOptions } from 'node:worker_threads';

/** The build puts the workers' entry beside every other file of the program. */
const ENTRY = new URL('./worker-main.js', import.meta.url);

/** Above this, as is Node 24's default, dead bodies wait so long that their bulk forces full collections. */
const YOUNG_GENERATION_MB = 48;

function optionsFor(memoryShare: number): WorkerOptions {
  return { resourceLimits: { maxYoungGenerationSizeMb: YOUNG_GENERATION_MB * memoryShare } };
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
export function newThread(memoryShare: number): Worker {
  const thread = early ?? new Worker(ENTRY, optionsFor(memoryShare));
  early = undefined;
  thread.ref();
  return thread;
}
