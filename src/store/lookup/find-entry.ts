import { KEY_TAIL, restartsOffset } from '../format/table-layout.js';

export interface Entry {
  isExact: boolean;
  isDeletion: boolean;
  value: Buffer;
}

/** An entry holds only the end of its key, so the key is put together here. */
let entryKey = new Uint8Array(256);
/** The place in the block that is read next. A reader object and its slices would cost more than the search. */
let at = 0;

/** The first entry of a block whose key is not below this one. Of several for one key, that is the newest. */
export function findEntry(block: Buffer, key: Buffer): Entry | undefined {
  const end = restartsOffset(block);
  for (at = lastRestartBelow(block, end, key); at < end;) {
    const shared = varint(block);
    const keyLength = shared + varint(block);
    const valueLength = varint(block);
    if (keyLength > entryKey.length) entryKey = grown(entryKey, keyLength);
    for (let to = shared; to < keyLength; to++) entryKey[to] = block[at++]!;
    const order = compare(entryKey, 0, keyLength - KEY_TAIL, key);
    if (order >= 0) {
      const isDeletion = entryKey[keyLength - KEY_TAIL] === 0;
      return { isExact: order === 0, isDeletion, value: block.subarray(at, at + valueLength) };
    }
    at += valueLength;
  }
  return undefined;
}

function lastRestartBelow(block: Buffer, restarts: number, key: Buffer): number {
  let low = 0;
  for (let high = (block.length - restarts) / 4 - 2; low < high;) {
    const middle = (low + high + 1) >> 1;
    at = block.readUInt32LE(restarts + 4 * middle);
    // Such an entry shares nothing with the one before it, which its first byte says.
    at++;
    const keyLength = varint(block);
    varint(block);
    if (compare(block, at, keyLength - KEY_TAIL, key) < 0) low = middle;
    else high = middle - 1;
  }
  return block.readUInt32LE(restarts + 4 * low);
}

function varint(block: Buffer): number {
  for (let value = 0, scale = 1; ; scale *= 128) {
    const byte = block[at++] ?? 0;
    value += (byte & 127) * scale;
    if (byte < 128) return value;
  }
}

function compare(bytes: Uint8Array, start: number, length: number, key: Buffer): number {
  for (let offset = 0, most = Math.min(length, key.length); offset < most; offset++) {
    const difference = bytes[start + offset]! - key[offset]!;
    if (difference !== 0) return difference;
  }
  return length - key.length;
}

function grown(bytes: Uint8Array, length: number): Uint8Array<ArrayBuffer> {
  const larger = new Uint8Array(length);
  larger.set(bytes);
  return larger;
}
