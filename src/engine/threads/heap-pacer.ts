import { setFlagsFromString } from 'node:v8';

const SMALL_PROCESS_BYTES = 360e6;
/** By how many per cent a heap may outgrow what is live before it is collected. */
const GROWTH = { whileSmall: 200, onceLarge: 40 };

/**
 * Left alone, V8 lets a heap grow to four times what is live. That is right for a small process, where collecting
 * costs more than the memory is worth, and too much for a large one.
 */
export class HeapPacer {
  #percent = 0;

  /** Call it only once the workers have loaded: changed flags void the code cache that a thread starts from. */
  adjust(): void {
    const percent = process.memoryUsage.rss() < SMALL_PROCESS_BYTES ? GROWTH.whileSmall : GROWTH.onceLarge;
    if (percent !== this.#percent) setFlagsFromString(`--heap-growing-percent=${(this.#percent = percent)}`);
  }
}
