import { JavaPattern } from '../../java/index.js';

/** A new list in config form, with the patterns that the one in use has compiled, so that an edit compiles only its own. */
export function withKnownPatterns(raw: unknown, inUse: unknown): unknown {
  if (!Array.isArray(raw) || !Array.isArray(inUse) || !(inUse[0] instanceof JavaPattern)) return raw;
  const known = new Map<unknown, JavaPattern>();
  for (const pattern of inUse as JavaPattern[]) known.set(pattern.source, pattern);
  return raw.map((item: unknown) => known.get(item) ?? item);
}
