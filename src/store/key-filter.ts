const WORDS = 1 << 22;

/**
 * Remembers, in 16 MB, which keys were ever written, so that most lookups of a new key never reach the disk.
 * It errs only towards "maybe", and does so more often beyond some ten million keys.
 */
export class KeyFilter {
  readonly #words = new Int32Array(WORDS);

  add(key: string): void {
    const hash = hashOf(key);
    this.#words[hash & (WORDS - 1)]! |= bitsOf(hash);
  }

  mayHave(key: string): boolean {
    const hash = hashOf(key);
    const bits = bitsOf(hash);
    return (this.#words[hash & (WORDS - 1)]! & bits) === bits;
  }
}

function hashOf(key: string): number {
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  return hash ^ (hash >>> 13);
}

function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return (1 << (mixed >>> 27)) | (1 << ((mixed >>> 22) & 31)) | (1 << ((mixed >>> 17) & 31));
}
