import { createRequire } from 'node:module';
import type v8 from 'node:v8';
import { javaStringHash } from '../java-string.js';

/** High enough that our own scans of large pages stay on the fast engine. */
const BACKTRACKS_BEFORE_FALLBACK = 1_000_000;

const sources = new Map<number, string>();
let hasFallback = false;

/** What keeps a runaway pattern from stopping a crawl. Each thread has its own. */
export const patternWatch: {
  /** Holds the id of the pattern that is being matched, or 0. A worker shares it with main. */
  running: Int32Array;
  /** For a thread that nobody can replace: how long a match that may run away is allowed. 0 is no limit. */
  limitSeconds: number;
} = { running: new Int32Array(1), limitSeconds: 0 };

/** The id is the same on every thread. */
export function registerPattern(source: string): number {
  // V8 stores small integers unboxed.
  const id = (javaStringHash(source) & 0x3fff_ffff) | 1;
  sources.set(id, source);
  return id;
}

export function patternWithId(id: number): string | undefined {
  return sources.get(id);
}

/**
 * Lets V8 finish a match that backtracks too much in linear time. Changed flags void the code cache that
 * threads start from, so only a job with a pattern that needs it pays for this.
 */
export function enableLinearFallback(): void {
  if (hasFallback) return;
  hasFallback = true;
  const { setFlagsFromString } = createRequire(import.meta.url)('node:v8') as typeof v8;
  setFlagsFromString('--enable-experimental-regexp-engine');
  setFlagsFromString('--enable-experimental-regexp-engine-on-excessive-backtracks');
  setFlagsFromString(`--regexp-backtracks-before-fallback=${BACKTRACKS_BEFORE_FALLBACK}`);
}

/** The linear engine lacks look-arounds, back references, large counts and the `u` flag. */
export function hasLinearFallback({ source, flags }: RegExp): boolean {
  try {
    return new RegExp(source, `${flags}l`).flags.includes('l');
  } catch {
    return false;
  }
}

export class PatternTimeoutError extends Error {
  override readonly name = 'PatternTimeoutError';
  readonly code = 'PATTERN_TIMEOUT';

  constructor(source: string, text: string) {
    super(`The pattern ${source} took more than ${patternWatch.limitSeconds} s on ${text}`);
  }
}
