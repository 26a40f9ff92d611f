import { setFlagsFromString } from 'node:v8';

/**
 * On a machine with much memory V8 lets a heap grow to four times what is live before it collects.
 * Call this once the workers have loaded: changed flags void the code cache that a thread starts from.
 */
export function tuneRuntime(): void {
  setFlagsFromString('--heap-growing-percent=60');
}
