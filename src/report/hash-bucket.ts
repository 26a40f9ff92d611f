import { javaStringHash } from '../java/index.js';

/** A key's place in a Java hash map of so many keys. Heritrix lists some things in this order. */
export function hashBucket(key: string, keyCount: number): number {
  let buckets = 16;
  while (keyCount >= buckets * 0.75) buckets *= 2;
  const hash = javaStringHash(key);
  return (hash ^ (hash >>> 16)) & (buckets - 1);
}
