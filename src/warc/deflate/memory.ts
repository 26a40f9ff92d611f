// The two large areas lie behind the static tables. Pages that no record reaches take no memory.

export const INPUT: u32 = 1 << 19;
export const INPUT_BYTES: u32 = 2 << 20;
/** Matching reads a little past the input's end. */
export const OUTPUT: u32 = INPUT + INPUT_BYTES + 1024;
/** No byte of the input takes 16 bits. */
const OUTPUT_BYTES: u32 = 2 * INPUT_BYTES;

assert(__heap_base <= INPUT);
memory.grow(((OUTPUT + OUTPUT_BYTES) >> 16) + 1 - memory.size());
