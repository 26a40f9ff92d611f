import { setFlagsFromString } from 'node:v8';

/** By release of Node. From 24 on V8 has a middle tier, and optimizing sooner only costs time. */
const FLAGS: Readonly<Record<string, string>> = {
  20: '--interrupt-budget=15000',
  22: '--invocation-count-for-turbofan=500',
};

/**
 * Most of our functions run once for a URI, so V8 would leave them slow for the first thousands of URIs on every thread.
 * Call it only once the workers have loaded: start-up code is not worth optimizing.
 */
export function hastenCompiler(): void {
  const flag = FLAGS[parseInt(process.versions.node)];
  if (flag !== undefined) setFlagsFromString(flag);
}
