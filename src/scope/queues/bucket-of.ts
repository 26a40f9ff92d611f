// Consistent hashing with the values of Heritrix, so that a URI lands in the same one of several parallel queues.
import { fingerprint64 } from '../../java/index.js';

const POINTS_PER_BUCKET = 128;

interface Point {
  readonly position: bigint;
  readonly bucket: number;
}

const rings = new Map<number, Point[]>();

function makeRing(buckets: number): Point[] {
  const ring: Point[] = [];
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let point = 0; point < POINTS_PER_BUCKET; point++) {
      ring.push({ position: fingerprint64(`${bucket}.${point}`), bucket });
    }
  }
  rings.set(
    buckets,
    ring.sort((a, b) => Number(a.position - b.position)),
  );
  return ring;
}

/** A number below `buckets`. */
export function bucketOf(text: string, buckets: number): number {
  const ring = rings.get(buckets) ?? makeRing(buckets);
  const position = fingerprint64(text);
  let low = 0;
  let high = ring.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ring[middle]!.position < position) low = middle + 1;
    else high = middle;
  }
  return ring[low % ring.length]!.bucket;
}
