// Writes the tokens as one block, or the bytes as they are if that is shorter.
import { finishBits, pending, pendingCount, position, putBits, resumeBits, startBits } from './bits';
import { planHeader, writeHeader } from './header';
import { get, makeCodes, set } from './huffman';
import { INPUT } from './memory';
import {
  DISTANCE_COUNTS,
  DISTANCE_SYMBOLS,
  distanceExtraBits,
  END_OF_BLOCK,
  LENGTH_BIAS,
  lengthExtraBits,
  MAIN_COUNTS,
  MAIN_SYMBOLS,
  MAX_LENGTH,
  TOKENS,
  tokensEnd,
} from './tokens';

const MAX_CODE_BITS: u32 = 15;
const MAX_STORED_BYTES: u32 = 0xffff;
const STORED: u32 = 0;
const DYNAMIC: u32 = 2;

const MAIN_CODES = memory.data(MAIN_SYMBOLS * 4);
/** Its last entry, for literals, stays empty. */
const DISTANCE_CODES = memory.data((DISTANCE_SYMBOLS + 1) * 4);
/** The length of each distance's code with its extra bits. */
const DISTANCE_WIDTHS = memory.data((DISTANCE_SYMBOLS + 1) * 4);
/** By a token's lowest nine bits: the code, with any extra bits. */
const TOKEN_CODES = memory.data(512 * 4);

export function writeBlock(start: u32, end: u32, isLast: bool): void {
  set(MAIN_COUNTS, END_OF_BLOCK, 1);
  let bits = makeCodes(MAIN_COUNTS, MAIN_SYMBOLS, MAX_CODE_BITS, MAIN_CODES);
  bits += makeCodes(DISTANCE_COUNTS, DISTANCE_SYMBOLS, MAX_CODE_BITS, DISTANCE_CODES);
  bits += planHeader(MAIN_CODES, DISTANCE_CODES) + addExtraBits();
  if (bits >> 3 >= end - start && end - start <= MAX_STORED_BYTES) return writeStored(start, end - start, isLast);
  putBits(u32(isLast) | (DYNAMIC << 1), 3);
  writeHeader();
  writeTokens();
  putBits(get(MAIN_CODES, END_OF_BLOCK) >> 8, get(MAIN_CODES, END_OF_BLOCK) & 255);
}

export function writeStored(start: u32, length: u32, isLast: bool): void {
  putBits(u32(isLast) | (STORED << 1), 3);
  const at = finishBits();
  store<u32>(at, length | (~length << 16));
  memory.copy(at + 4, INPUT + start, length);
  startBits(at + 4 + length);
}

/** Fills the tables for `writeTokens`, and returns how many extra bits the tokens have. */
function addExtraBits(): u32 {
  let total: u32 = 0;
  memory.copy(TOKEN_CODES, MAIN_CODES, 256 * 4);
  for (let symbol: u32 = END_OF_BLOCK + 1, shortest: u32 = 3; symbol < MAIN_SYMBOLS; symbol++) {
    const code = get(MAIN_CODES, symbol);
    const extraBits = lengthExtraBits(symbol);
    for (let extra: u32 = 0; code != 0 && extra < 1 << extraBits; extra++) {
      set(TOKEN_CODES, LENGTH_BIAS + shortest + extra, (code | (extra << (8 + (code & 255)))) + extraBits);
    }
    shortest = min(shortest + (1 << extraBits), MAX_LENGTH);
    total += extraBits * get(MAIN_COUNTS, symbol);
  }
  for (let symbol: u32 = 0; symbol < DISTANCE_SYMBOLS; symbol++) {
    set(DISTANCE_WIDTHS, symbol, (get(DISTANCE_CODES, symbol) & 255) + distanceExtraBits(symbol));
    total += distanceExtraBits(symbol) * get(DISTANCE_COUNTS, symbol);
  }
  return total;
}

/** A token takes at most 48 bits, so one store writes it. */
function writeTokens(): void {
  let at = position;
  let bits = pending;
  let count = pendingCount;
  for (let place = TOKENS, end = tokensEnd; place < end; place += 4) {
    const token = load<u32>(place);
    const main = load<u32>((token & 511) << 2, TOKEN_CODES);
    const slot = (token >> 7) & (31 << 2);
    const distance = load<u32>(slot, DISTANCE_CODES);
    const distanceBits = (distance >> 8) | ((token >> 14) << distance);
    bits |= (u64(main >> 8) | (u64(distanceBits) << main)) << count;
    count += (main & 255) + load<u32>(slot, DISTANCE_WIDTHS);
    store<u64>(at, bits);
    at += count >> 3;
    bits >>= count & ~7;
    count &= 7;
  }
  resumeBits(at, bits, count);
}
