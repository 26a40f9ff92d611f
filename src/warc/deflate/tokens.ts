// A block's literals and matches, and how often each symbol occurs among them.
// Bits 0 to 8 of a token hold a byte, or 253 plus a length; 9 to 13 the distance's symbol; the rest its extra bits.

export const MAX_TOKENS: u32 = 1 << 14;
export const MAX_LENGTH: u32 = 258;
export const LENGTH_BIAS: u32 = 253;
export const END_OF_BLOCK: u32 = 256;
export const MAIN_SYMBOLS: u32 = 286;
export const DISTANCE_SYMBOLS: u32 = 30;
/** The distance symbol of a literal. It has no code, so that writing a token needs no branch. */
export const NO_DISTANCE: u32 = 30;

/** One step of the matcher may add a few hundred tokens. */
export const TOKENS = memory.data((MAX_TOKENS + 512) * 4);
export const MAIN_COUNTS = memory.data(MAIN_SYMBOLS * 4);
export const DISTANCE_COUNTS = memory.data(DISTANCE_SYMBOLS * 4);
/** The symbol of each length. */
export const LENGTH_SYMBOLS = memory.data((MAX_LENGTH + 1) * 2);

export let tokensEnd: usize = 0;

export function endTokens(at: usize): void {
  tokensEnd = at;
}

export function lengthExtraBits(symbol: u32): u32 {
  return symbol < 265 || symbol == 285 ? 0 : (symbol - 261) >> 2;
}

export function distanceExtraBits(symbol: u32): u32 {
  return symbol < 4 ? 0 : (symbol >> 1) - 1;
}

for (let symbol: u32 = 257, length: u32 = 3; symbol < 285; symbol++) {
  for (let left = 1 << lengthExtraBits(symbol); left > 0; left--) store<u16>(LENGTH_SYMBOLS + 2 * length++, symbol);
}
store<u16>(LENGTH_SYMBOLS + 2 * MAX_LENGTH, 285);

export function putLiteral(at: usize, byte: u32): void {
  store<u32>(at, byte | (NO_DISTANCE << 9));
  store<u32>(byte << 2, load<u32>(byte << 2, MAIN_COUNTS) + 1, MAIN_COUNTS);
}

export function putMatch(at: usize, length: u32, distance: u32): void {
  const offset = distance - 1;
  const extraBits = 30 - clz(offset | 2);
  const symbol = (extraBits << 1) + (offset >> extraBits);
  store<u32>(at, (LENGTH_BIAS + length) | (symbol << 9) | ((offset & ((1 << extraBits) - 1)) << 14));
  store<u32>(symbol << 2, load<u32>(symbol << 2, DISTANCE_COUNTS) + 1, DISTANCE_COUNTS);
  const slot = u32(load<u16>(length << 1, LENGTH_SYMBOLS)) << 2;
  store<u32>(slot, load<u32>(slot, MAIN_COUNTS) + 1, MAIN_COUNTS);
}
