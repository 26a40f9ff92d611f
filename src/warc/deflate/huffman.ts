// Prefix codes from counts. A code is kept as its bits in the order of output, times 256, plus its length.
import { MAIN_SYMBOLS } from './tokens';

const DIGIT_BITS: u32 = 5;
/** The used symbols, each as its count times 512 plus itself. */
const KEYS = memory.data(MAIN_SYMBOLS * 4);
const SPARE_KEYS = memory.data(MAIN_SYMBOLS * 4);
const DIGIT_STARTS = memory.data(4 << DIGIT_BITS);
/** For the leaves in sorted order, and for the inner nodes in the order that they were made. */
const LEAF_WEIGHTS = memory.data((MAIN_SYMBOLS + 1) * 4);
const NODE_WEIGHTS = memory.data(MAIN_SYMBOLS * 4);
const LEAF_PARENTS = memory.data((MAIN_SYMBOLS + 1) * 4);
const NODE_PARENTS = memory.data(MAIN_SYMBOLS * 4);
const NODE_DEPTHS = memory.data(MAIN_SYMBOLS * 4);
const NEXT_CODES = memory.data(16 * 4);
const REVERSED_BYTES = memory.data(256);

for (let byte = 1; byte < 256; byte++) {
  store<u8>(REVERSED_BYTES + byte, (load<u8>(REVERSED_BYTES + (byte >> 1)) >> 1) | ((byte & 1) << 7));
}

export function get(table: usize, index: u32): u32 {
  return load<u32>(table + (index << 2));
}

export function set(table: usize, index: u32, value: u32): void {
  store<u32>(table + (index << 2), value);
}

/** A radix sort by count. Returns the table that holds the result. */
function sortKeys(used: u32, allBits: u32): usize {
  let from = KEYS;
  let to = SPARE_KEYS;
  for (let shift: u32 = 9; allBits >> shift != 0; shift += DIGIT_BITS) {
    memory.fill(DIGIT_STARTS, 0, 4 << DIGIT_BITS);
    for (let at: u32 = 0; at < used; at++) {
      const digit = (get(from, at) >> shift) & ((1 << DIGIT_BITS) - 1);
      set(DIGIT_STARTS, digit, get(DIGIT_STARTS, digit) + 1);
    }
    for (let digit: u32 = 0, start: u32 = 0; digit < 1 << DIGIT_BITS; digit++) {
      const size = get(DIGIT_STARTS, digit);
      set(DIGIT_STARTS, digit, start);
      start += size;
    }
    for (let at: u32 = 0; at < used; at++) {
      const digit = (get(from, at) >> shift) & ((1 << DIGIT_BITS) - 1);
      const place = get(DIGIT_STARTS, digit);
      set(DIGIT_STARTS, digit, place + 1);
      set(to, place, get(from, at));
    }
    const sorted = to;
    to = from;
    from = sorted;
  }
  return from;
}

/** Joins the two lightest trees until one is left. Returns the depth of the lightest leaf, which is the greatest. */
function growTree(used: u32): u32 {
  set(LEAF_WEIGHTS, used, u32.MAX_VALUE);
  for (let made: u32 = 0, leaf: u32 = 0, node: u32 = 0; made < used - 1; made++) {
    set(NODE_WEIGHTS, made, u32.MAX_VALUE);
    let weight: u32 = 0;
    for (let child = 0; child < 2; child++) {
      const isLeaf = u32(get(LEAF_WEIGHTS, leaf) <= get(NODE_WEIGHTS, node));
      weight += min(get(LEAF_WEIGHTS, leaf), get(NODE_WEIGHTS, node));
      // The one that is not taken gets its true parent later. That spares a branch which no processor can predict.
      set(LEAF_PARENTS, leaf, made);
      set(NODE_PARENTS, node, made);
      leaf += isLeaf;
      node += 1 - isLeaf;
    }
    set(NODE_WEIGHTS, made, weight);
  }
  set(NODE_DEPTHS, used - 2, 0);
  for (let node = i32(used) - 3; node >= 0; node--)
    set(NODE_DEPTHS, node, get(NODE_DEPTHS, get(NODE_PARENTS, node)) + 1);
  return get(NODE_DEPTHS, get(LEAF_PARENTS, 0)) + 1;
}

/** Gives a complete code, of two symbols at least, as every decoder takes it. Returns how many bits the counted symbols take. */
export function makeCodes(counts: usize, symbols: u32, maxBits: u32, codes: usize): u32 {
  let used: u32 = 0;
  let allBits: u32 = 0;
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const count = get(counts, symbol);
    set(KEYS, used, (count << 9) | symbol);
    allBits |= count << 9;
    used += u32(count != 0);
  }
  for (let symbol: u32 = 0; used < 2; symbol++) if (get(counts, symbol) == 0) set(KEYS, used++, symbol);
  const keys = sortKeys(used, allBits);
  // Raising the lowest weights flattens a tree that is too deep.
  let floor: u32 = 1;
  do {
    for (let leaf: u32 = 0; leaf < used; leaf++) set(LEAF_WEIGHTS, leaf, max(get(keys, leaf) >> 9, floor));
    floor *= 2;
  } while (growTree(used) > maxBits);

  memory.fill(codes, 0, symbols * 4);
  memory.fill(NEXT_CODES, 0, 16 * 4);
  let total: u32 = 0;
  for (let leaf: u32 = 0; leaf < used; leaf++) {
    const length = get(NODE_DEPTHS, get(LEAF_PARENTS, leaf)) + 1;
    set(codes, get(keys, leaf) & 511, length);
    set(NEXT_CODES, length, get(NEXT_CODES, length) + 1);
    total += length * (get(keys, leaf) >> 9);
  }
  numberCodes(codes, symbols, maxBits);
  return total;
}

/** Turns lengths into the canonical codes. `NEXT_CODES` comes with the number of codes of each length. */
function numberCodes(codes: usize, symbols: u32, maxBits: u32): void {
  for (let length: u32 = 1, first: u32 = 0; length <= maxBits; length++) {
    const count = get(NEXT_CODES, length);
    set(NEXT_CODES, length, first);
    first = (first + count) << 1;
  }
  for (let symbol: u32 = 0; symbol < symbols; symbol++) {
    const length = get(codes, symbol);
    if (length == 0) continue;
    const code = get(NEXT_CODES, length);
    set(NEXT_CODES, length, code + 1);
    const reversed = (u32(load<u8>(code & 255, REVERSED_BYTES)) << 8) | load<u8>(code >> 8, REVERSED_BYTES);
    set(codes, symbol, ((reversed >> (16 - length)) << 8) | length);
  }
}
