import { setFlagsFromString } from 'node:v8';

const LESS_INLINING = '--max-inlined-bytecode-size-cumulative=300';

/** By release of Node. From 24 on V8 has a middle tier, which closes the gap by itself. */
export const COMPILER_FLAGS: Readonly<Record<string, readonly string[]>> = {
  20: ['--interrupt-budget=15000', LESS_INLINING],
  22: ['--invocation-count-for-turbofan=500', LESS_INLINING],
};

/**
 * Most of our functions run once for a URI, so V8 would leave them slow for the first thousands of URIs on every thread.
 * Call it only once the workers have loaded: start-up code is not worth optimizing.
 */
export function hastenCompiler(): void {
  for (const flag of COMPILER_FLAGS[parseInt(process.versions.node)] ?? []) setFlagsFromString(flag);
}
