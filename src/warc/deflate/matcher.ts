// Finds repeats. Zlib walks a long chain of earlier places that begin with the same few bytes. Here the chain links
// places that share seven, so that a short walk finds a long match, and a second table has the last place that shares four.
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
const FIRST_LAZY_LEVEL: u32 = 3;
/** A match of this length is taken without a look at the next place. */
const GOOD_LENGTH: u32 = 8;
/** After every 2^n places without a match, the search takes longer strides: images and archives hold few. */
const STRIDE_SHIFT: u32 = 8;
const MAX_STRIDE: u32 = 16;

const LAST_SHORT = memory.data(2 << MAX_HASH_BITS);
const LAST_LONG = memory.data(2 << MAX_HASH_BITS);
const EARLIER_LONG = memory.data(2 * WINDOW);

/** A small record uses, and has to clear, only a part of each table. */
let slotMask: u32 = 0;

export function forgetMatches(length: u32): void {
  const bytes: u32 = 2 << min(MAX_HASH_BITS, 33 - clz(length | 255));
  slotMask = bytes - 2;
  memory.fill(LAST_SHORT, 0, bytes);
  memory.fill(LAST_LONG, 0, bytes);
}

function shortSlot(word: u64, mask: u32): u32 {
  return ((u32(word) * 0x9e3779b1) >> 17) & mask;
}

function longSlot(word: u64, mask: u32): u32 {
  return u32(((word << (64 - 8 * LONG)) * ((u64(0x9e3779b1) << 32) | 0x85ebca87)) >> 49) & mask;
}

function remember(at: u32, mask: u32): void {
  const word = load<u64>(at, INPUT);
  const slot = inline.always(longSlot(word, mask));
  store<u16>(inline.always(shortSlot(word, mask)), at, LAST_SHORT);
  store<u16>((at & (WINDOW - 1)) << 1, load<u16>(slot, LAST_LONG), EARLIER_LONG);
  store<u16>(slot, at, LAST_LONG);
}

/** It may exceed the limit. */
function commonLength(at: u32, earlier: u32, limit: u32): u32 {
  let length: u32 = 0;
  do {
    const same = i8x16.bitmask(i8x16.eq(v128.load(at + length, INPUT), v128.load(earlier + length, INPUT)));
    if (same != 0xffff) return length + ctz(~same);
    length += 16;
  } while (length < limit);
  return length;
}

/** Remembers the place. Gives its best match as the length times 2^16 plus the distance's complement, so more is better. */
function bestMatch(at: u32, end: u32, mask: u32, steps: u32): u32 {
  const word = load<u64>(at, INPUT);
  const near = (at - load<u16>(inline.always(shortSlot(word, mask)), LAST_SHORT)) & 0xffff;
  let distance = (at - load<u16>(inline.always(longSlot(word, mask)), LAST_LONG)) & 0xffff;
  inline.always(remember(at, mask));
  const reach = min(at, WINDOW);
  if (near - 1 >= reach || load<u32>(at - near, INPUT) != u32(word)) return 0;
  const limit = min(MAX_LENGTH, end - at);
  let best = (min(inline.always(commonLength(at, at - near, limit)), limit) << 16) | (near ^ 0xffff);
  for (; steps > 0 && distance - 1 < reach; steps--) {
    const earlier = at - distance;
    best = max(best, (min(inline.always(commonLength(at, earlier, limit)), limit) << 16) | (distance ^ 0xffff));
    distance = (at - load<u16>((earlier & (WINDOW - 1)) << 1, EARLIER_LONG)) & 0xffff;
  }
  return best;
}

/** Fills one block with tokens, and returns where it ends in the input. The level is the length of a walk along the chain. */
export function tokenize(start: u32, end: u32, level: u32): u32 {
  memory.fill(MAIN_COUNTS, 0, MAIN_SYMBOLS * 4);
  memory.fill(DISTANCE_COUNTS, 0, DISTANCE_SYMBOLS * 4);
  const mask = slotMask;
  let token = TOKENS;
  let at = start;
  let misses: u32 = 0;
  while (at < end && token < TOKENS + MAX_TOKENS * 4) {
    let match = inline.always(bestMatch(at, end, mask, level));
    if (match >> 16 < MIN_LENGTH) {
      const next = min(end, at + 1 + min(misses++ >> STRIDE_SHIFT, MAX_STRIDE));
      do {
        inline.always(putLiteral(token, load<u8>(at, INPUT)));
        token += 4;
      } while (++at < next);
      continue;
    }
    misses = 0;
    let remembered = at;
    if (match >> 16 < GOOD_LENGTH && level >= FIRST_LAZY_LEVEL) {
      const later = inline.always(bestMatch(++remembered, end, mask, level));
      if (later >> 16 > match >> 16) {
        inline.always(putLiteral(token, load<u8>(at++, INPUT)));
        token += 4;
        match = later;
      }
    }
    inline.always(putMatch(token, match >> 16, ~match & 0xffff));
    token += 4;
    at += match >> 16;
    while (++remembered < at) inline.always(remember(remembered, mask));
  }
  endTokens(token);
  return at;
}
