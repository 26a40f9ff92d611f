/** Remembers keys in a fixed room. It errs only towards "maybe", and does so often once it holds about a key a byte. */
export class KeyFilter {
  readonly #words: Int32Array;

  /** The size is a power of two. */
  constructor(bytes: number) {
    this.#words = new Int32Array(bytes / 4);
  }

  add(key: string): void {
    const hash = hashOf(key);
    this.#words[hash & (this.#words.length - 1)]! |= bitsOf(hash);
  }

  mayHave(key: string): boolean {
    const hash = hashOf(key);
    const bits = bitsOf(hash);
    return (this.#words[hash & (this.#words.length - 1)]! & bits) === bits;
  }
}

/** One key is mostly shown to several filters, or looked up and then added. */
let lastKey: string | undefined;
let lastHash = 0;

function hashOf(key: string): number {
  if (key === lastKey) return lastHash;
  let hash = 0x811c9dc5 | 0;
  for (let at = 0; at < key.length; at++) hash = Math.imul(hash ^ key.charCodeAt(at), 0x01000193);
  hash = Math.imul(hash ^ (hash >>> 16), 0x85ebca6b);
  lastKey = key;
  return (lastHash = hash ^ (hash >>> 13));
}

function bitsOf(hash: number): number {
  const mixed = Math.imul(hash, 0x9e3779b1);
  return (1 << (mixed >>> 27)) | (1 << ((mixed >>> 22) & 31)) | (1 << ((mixed >>> 17) & 31));
}
