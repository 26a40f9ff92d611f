// The head of a block with codes of its own: their lengths, run-length coded, in a third code.
import { putBits } from './bits';
import { get, makeCodes, set } from './huffman';
import { DISTANCE_SYMBOLS, MAIN_SYMBOLS } from './tokens';

const RUN_SYMBOLS: u32 = 19;
const REPEAT: u32 = 16;
const FEW_ZEROS: u32 = 17;
const MANY_ZEROS: u32 = 18;
const ORDER = memory.data<u8>([16, 17, 18, 0, 8, 7, 9, 6, 10, 5, 11, 4, 12, 3, 13, 2, 14, 1, 15]);

const LENGTHS = memory.data(MAIN_SYMBOLS + DISTANCE_SYMBOLS + 1);
/** Each is a symbol, plus the number of its extra bits times 2^8, plus their value times 2^16. */
const RUNS = memory.data((MAIN_SYMBOLS + DISTANCE_SYMBOLS) * 4);
const RUN_COUNTS = memory.data(RUN_SYMBOLS * 4);
const RUN_CODES = memory.data(RUN_SYMBOLS * 4);

let mainCount: u32 = 0;
let distanceCount: u32 = 0;
let orderCount: u32 = 0;
let runCount: u32 = 0;

/** Copies the lengths up to the last that is used, and returns their number. */
function listLengths(codes: usize, symbols: u32, to: usize): u32 {
  while (get(codes, symbols - 1) == 0) symbols--;
  for (let symbol: u32 = 0; symbol < symbols; symbol++) store<u8>(to + symbol, get(codes, symbol));
  return symbols;
}

function addRun(symbol: u32, extraBits: u32, extra: u32): void {
  set(RUNS, runCount++, symbol | (extraBits << 8) | (extra << 16));
  set(RUN_COUNTS, symbol, get(RUN_COUNTS, symbol) + 1);
}

/** Returns the size in bits of what `writeHeader` would write. */
export function planHeader(mainCodes: usize, distanceCodes: usize): u32 {
  mainCount = listLengths(mainCodes, MAIN_SYMBOLS, LENGTHS);
  distanceCount = listLengths(distanceCodes, DISTANCE_SYMBOLS, LENGTHS + mainCount);
  const end = mainCount + distanceCount;
  store<u8>(end, 0xff, LENGTHS);
  memory.fill(RUN_COUNTS, 0, RUN_SYMBOLS * 4);
  runCount = 0;
  for (let at: u32 = 0, previous: u32 = 0; at < end;) {
    const length: u32 = load<u8>(at, LENGTHS);
    const longest: u32 = length == 0 ? 138 : length == previous ? 6 : 1;
    let run: u32 = 1;
    while (run < longest && load<u8>(at + run, LENGTHS) == length) run++;
    if (run < 3) {
      run = 1;
      addRun(length, 0, 0);
    } else if (length != 0) addRun(REPEAT, 2, run - 3);
    else if (run < 11) addRun(FEW_ZEROS, 3, run - 3);
    else addRun(MANY_ZEROS, 7, run - 11);
    previous = length;
    at += run;
  }
  const runBits = makeCodes(RUN_COUNTS, RUN_SYMBOLS, 7, RUN_CODES);
  const extraBits = 2 * get(RUN_COUNTS, REPEAT) + 3 * get(RUN_COUNTS, FEW_ZEROS) + 7 * get(RUN_COUNTS, MANY_ZEROS);
  orderCount = RUN_SYMBOLS;
  while (orderCount > 4 && get(RUN_CODES, load<u8>(orderCount - 1, ORDER)) == 0) orderCount--;
  return 14 + 3 * orderCount + runBits + extraBits;
}

export function writeHeader(): void {
  putBits((mainCount - 257) | ((distanceCount - 1) << 5) | ((orderCount - 4) << 10), 14);
  for (let at: u32 = 0; at < orderCount; at++) putBits(get(RUN_CODES, load<u8>(at, ORDER)) & 255, 3);
  for (let at: u32 = 0; at < runCount; at++) {
    const run = get(RUNS, at);
    const code = get(RUN_CODES, run & 255);
    inline.always(putBits((code >> 8) | ((run >> 16) << (code & 255)), (code & 255) + ((run >> 8) & 255)));
  }
}
