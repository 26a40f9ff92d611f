// The filters that LevelDB writes into its tables. The hash and the order of the probes are part of the file format.
const SEED = 0xbc9f1d34;
const FACTOR = 0xc6a4a793;

export function bloomHash(key: Buffer): number {
  const rest = key.length % 4;
  let hash = SEED ^ Math.imul(key.length, FACTOR);
  for (let at = 0; at < key.length - rest; at += 4) {
    hash = Math.imul(hash + key.readInt32LE(at), FACTOR);
    hash ^= hash >>> 16;
  }
  if (rest === 0) return hash;
  hash = Math.imul(hash + key.readUIntLE(key.length - rest, rest), FACTOR);
  return hash ^ (hash >>> 24);
}

/** The filter's last byte is the number of bits that it sets for a key. */
export function bloomMayHave(filter: Buffer, hash: number): boolean {
  const bitCount = 8 * (filter.length - 1);
  const step = (hash >>> 17) | (hash << 15);
  for (let left = filter[filter.length - 1]!, probe = hash; left > 0; left--, probe = (probe + step) | 0) {
    const bit = (probe >>> 0) % bitCount;
    if ((filter[bit >>> 3]! & (1 << (bit & 7))) === 0) return false;
  }
  return true;
}
