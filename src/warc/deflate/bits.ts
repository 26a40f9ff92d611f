// The output, written from the lowest bit of each byte. Between calls, fewer than eight bits are pending.

export let position: u32 = 0;
export let pending: u64 = 0;
export let pendingCount: u32 = 0;

export function startBits(at: u32): void {
  resumeBits(at, 0, 0);
}

/** For a loop that has worked on its own copy of the state. */
export function resumeBits(at: u32, bits: u64, count: u32): void {
  position = at;
  pending = bits;
  pendingCount = count;
}

export function putBits(bits: u32, count: u32): void {
  const all = pending | (u64(bits) << pendingCount);
  const total = pendingCount + count;
  store<u64>(position, all);
  resumeBits(position + (total >> 3), all >> (total & ~7), total & 7);
}

/** Fills the last byte, and returns the position behind it. */
export function finishBits(): u32 {
  putBits(0, (8 - pendingCount) & 7);
  return position;
}
