/** One step on the way from a seed, as its letter in a hop path. */
export const Hop = {
  Link: 'L',
  Prerequisite: 'P',
  Embed: 'E',
  Speculative: 'X',
  Redirect: 'R',
  Inferred: 'I',
  Manifest: 'M',
  Submit: 'S',
} as const;
export type Hop = (typeof Hop)[keyof typeof Hop];

/** Where a link was found, when no element or header names the place. */
export const LinkContext = {
  Embed: '=EMBED_MISC',
  Script: '=JS_MISC',
  Link: '=NAVLINK_MISC',
  Speculative: '=SPECULATIVE_MISC',
  Inferred: '=INFERRED_MISC',
  Prerequisite: '=PREREQ_MISC',
  Manifest: '=MANIFEST_MISC',
} as const;

export const REDIRECT_CONTEXT = 'Location:';

/** A longer path shows its last hops only, behind the number of the others: `3+LLE…`. */
const HOPS_SHOWN = 50;

export function extendHopPath(path: string, hop: Hop): string {
  if (path.length < HOPS_SHOWN) return path + hop;
  return `${countHops(path) + 1 - HOPS_SHOWN}+${path.slice(1 - HOPS_SHOWN)}${hop}`;
}

export function countHops(path: string): number {
  const plus = path.length > HOPS_SHOWN ? path.indexOf('+') : -1;
  return plus < 0 ? path.length : Number(path.slice(0, plus)) + path.length - plus - 1;
}

/** The hops taken since the last link or manifest entry. */
export function countTransclusionHops(path: string): number {
  return path.length - 1 - Math.max(path.lastIndexOf(Hop.Link), path.lastIndexOf(Hop.Manifest));
}
