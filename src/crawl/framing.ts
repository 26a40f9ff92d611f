// With `truePayloadDigests`, a body has one digest however it was sent. But a replay joins a revisit's head to the
// original's block, and would serve the chunks as content if that head does not announce them.
import type { Visit } from './visit.js';

export type Framing = 'chunked' | undefined;

/** As a history must remember it. Heritrix's digests tell the framings apart by themselves. */
export const framingOf = ({ improved, recording }: Visit): Framing =>
  improved.truePayloadDigests && recording?.chunked ? 'chunked' : undefined;

/** Of an archived reply. */
export const framingIn = (headers: ReadonlyMap<string, string> | undefined): Framing =>
  /chunked/i.test(headers?.get('transfer-encoding') ?? '') ? 'chunked' : undefined;

export const mayReferTo = (original: { framing?: Framing }, { recording }: Visit): boolean =>
  original.framing === undefined || recording?.chunked === true;
