import type { PerUri } from '../declare/per-uri.js';

/** The values that one combination of sheets gives to per-URI settings. */
export class Overlay {
  constructor(
    /** The sheets that it was made from, the strongest last. */
    readonly sheetNames: readonly string[],
    readonly values: Map<object, unknown>,
  ) {}
}

/** Anything that sheets can apply to: a URI, a queue. */
export interface Overlaid {
  readonly overlay: Overlay | undefined;
}

/** A subject to which no sheet applies. */
export const NO_OVERLAY: Overlaid = Object.freeze({ overlay: undefined });

/** Builds an overlay from values in config form, without sheets. */
export function overlayOf(entries: Iterable<readonly [PerUri<unknown>, unknown]>): Overlay {
  const values = new Map<object, unknown>();
  for (const [setting, raw] of entries) {
    values.set(setting, setting.convert(raw));
    setting.isOverlaid = true;
  }
  return new Overlay([], values);
}
