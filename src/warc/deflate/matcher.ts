// Finds repeats. Zlib walks a long chain of earlier places that begin with the same few bytes, and every step is a branch
// that no processor can predict. Here a row holds the last four places that share seven bytes, and a second table the last
// one that shares four. All are compared without a branch.
// The tables hold only the low 16 bits of a place. That does no harm, since every candidate is compared with the text.
import { INPUT } from './memory';
import {
  DISTANCE_COUNTS,
  DISTANCE_SYMBOLS,
  endTokens,
  MAIN_COUNTS,
  MAIN_SYMBOLS,
  MAX_LENGTH,
  MAX_TOKENS,
  putLiteral,
  putMatch,
  TOKENS,
} from './tokens';

const WINDOW: u32 = 1 << 15;
const MAX_HASH_BITS: u32 = 14;
const MIN_LENGTH: u32 = 4;
const LONG: u32 = 7;
const PLACES_IN_ROW: u32 = 4;
/** Candidates compete on this many bytes. Only the winner is followed further. */
const PROBE_BYTES: u32 = 32;
/** Of a long match, only so many places at each end are remembered. The rest can be found where it was copied from. */
const EDGE_PLACES: u32 = 12;
/** After every 2^n places without a match, the search takes longer strides: images and archives hold few. */
const STRIDE_SHIFT: u32 = 7;
const MAX_STRIDE: u32 = 32;

const LAST_SHORT = memory.data(2 << MAX_HASH_BITS);
const ROWS = memory.data(4 << MAX_HASH_BITS, 8);

/** A small record uses, and has to clear, only a part of each table. */
let slotMask: u32 = 0;

export function forgetMatches(length: u32): void {
  const bytes: u32 = 2 << min(MAX_HASH_BITS, 33 - clz(length | 255));
  slotMask = bytes - 2;
  memory.fill(LAST_SHORT, 0, bytes);
  memory.fill(ROWS, 0, 2 * bytes);
}

function shortSlot(word: u64, mask: u32): u32 {
  return ((u32(word) * 0x9e3779b1) >> 17) & mask;
}

function rowSlot(word: u64, mask: u32): u32 {
  return u32(((word << (64 - 8 * LONG)) * ((u64(0x9e3779b1) << 32) | 0x85ebca87)) >> 48) & ((mask << 1) & ~7);
}

function remember(at: u32, mask: u32): void {
  const word = load<u64>(at, INPUT);
  const slot = inline.always(rowSlot(word, mask));
  store<u16>(inline.always(shortSlot(word, mask)), at, LAST_SHORT);
  store<u64>(slot, (load<u64>(slot, ROWS) << 16) | (at & 0xffff), ROWS);
}

function rememberAll(start: u32, end: u32, mask: u32): void {
  for (let at = start; at < end; at++) inline.always(remember(at, mask));
}

/** One bit for each of 16 bytes that is the same. */
function sameBytes(at: u32, earlier: u32): u32 {
  return i8x16.bitmask(i8x16.eq(v128.load(at, INPUT), v128.load(earlier, INPUT)));
}

/** A match is its length times 2^16 plus its distance's complement, so more is better. */
function probe(at: u32, distance: u32): u32 {
  const earlier = at - distance;
  const same = inline.always(sameBytes(at, earlier)) | (inline.always(sameBytes(at + 16, earlier + 16)) << 16);
  return (ctz(~same) << 16) | (distance ^ 0xffff);
}

/** For a match that fills the probe. It may exceed the limit. */
function fullLength(at: u32, earlier: u32, limit: u32): u32 {
  let length = PROBE_BYTES;
  do {
    const same = inline.always(sameBytes(at + length, earlier + length));
    if (same != 0xffff) return length + ctz(~same);
    length += 16;
  } while (length < limit);
  return length;
}

/** Remembers the place, and gives its best match. */
function bestMatch(at: u32, end: u32, mask: u32, places: u32): u32 {
  const word = load<u64>(at, INPUT);
  const near = (at - load<u16>(inline.always(shortSlot(word, mask)), LAST_SHORT)) & 0xffff;
  let row = load<u64>(inline.always(rowSlot(word, mask)), ROWS);
  inline.always(remember(at, mask));
  const reach = min(at, WINDOW);
  if (near - 1 >= reach || load<u32>(at - near, INPUT) != u32(word)) return 0;
  let best = inline.always(probe(at, near));
  do {
    const distance = (at - u32(row)) & 0xffff;
    best = max(best, inline.always(probe(at, select<u32>(distance, near, distance - 1 < reach))));
    row >>= 16;
  } while (--places > 0);
  const limit = min(MAX_LENGTH, end - at);
  let length = best >> 16;
  if (length == PROBE_BYTES) length = inline.always(fullLength(at, at - (~best & 0xffff), limit));
  return (min(length, limit) << 16) | (best & 0xffff);
}

/** Fills one block with tokens, and returns where it ends in the input. */
export function tokenize(start: u32, end: u32, level: u32): u32 {
  memory.fill(MAIN_COUNTS, 0, MAIN_SYMBOLS * 4);
  memory.fill(DISTANCE_COUNTS, 0, DISTANCE_SYMBOLS * 4);
  const mask = slotMask;
  const places = min(level, PLACES_IN_ROW);
  // A match of this length is taken without a look at the next place.
  const goodLength = level * 2;
  let token = TOKENS;
  let at = start;
  let misses: u32 = 0;
  while (at < end && token < TOKENS + MAX_TOKENS * 4) {
    let match = inline.always(bestMatch(at, end, mask, places));
    if (match >> 16 < MIN_LENGTH) {
      const next = min(end, at + 1 + min(misses++ >> STRIDE_SHIFT, MAX_STRIDE));
      do {
        inline.always(putLiteral(token, load<u8>(at, INPUT)));
        token += 4;
      } while (++at < next);
      continue;
    }
    // A short match may be chance, and does not prove that the text has changed its kind.
    misses -= min(misses, (match >> 16) * (match >> 16) * 4);
    let remembered = at;
    if (match >> 16 < goodLength) {
      const later = inline.always(bestMatch(++remembered, end, mask, places));
      if (later >> 16 > match >> 16) {
        inline.always(putLiteral(token, load<u8>(at++, INPUT)));
        token += 4;
        match = later;
      }
    }
    inline.always(putMatch(token, match >> 16, ~match & 0xffff));
    token += 4;
    at += match >> 16;
    if (at - ++remembered > 2 * EDGE_PLACES) {
      inline.always(rememberAll(remembered, remembered + EDGE_PLACES, mask));
      remembered = at - EDGE_PLACES;
    }
    inline.always(rememberAll(remembered, at, mask));
  }
  endTokens(token);
  return at;
}
