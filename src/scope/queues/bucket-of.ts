// Consistent hashing with the values of Heritrix, so that a URI lands in the same one of several parallel queues.
const POLYNOMIAL_HIGH = 0xd74307d3 | 0;
const POLYNOMIAL_LOW = 0xfd3382db | 0;
const POINTS_PER_BUCKET = 128;

interface Point {
  readonly position: bigint;
  readonly bucket: number;
}

const rings = new Map<number, Point[]>();

/** The 64-bit Rabin fingerprint of the text's UTF-16 units, as a signed number. */
function fingerprint(text: string): bigint {
  let high = POLYNOMIAL_HIGH;
  let low = POLYNOMIAL_LOW;
  for (let index = 0; index < text.length; index++) {
    low ^= text.charCodeAt(index);
    for (let bit = 0; bit < 16; bit++) {
      const overflow = -(low & 1);
      low = ((low >>> 1) | (high << 31)) ^ (overflow & POLYNOMIAL_LOW);
      high = (high >>> 1) ^ (overflow & POLYNOMIAL_HIGH);
    }
  }
  return (BigInt(high) << 32n) | BigInt(low >>> 0);
}

function makeRing(buckets: number): Point[] {
  const ring: Point[] = [];
  for (let bucket = 0; bucket < buckets; bucket++) {
    for (let point = 0; point < POINTS_PER_BUCKET; point++) {
      ring.push({ position: fingerprint(`${bucket}.${point}`), bucket });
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
  const position = fingerprint(text);
  let low = 0;
  let high = ring.length;
  while (low < high) {
    const middle = (low + high) >>> 1;
    if (ring[middle]!.position < position) low = middle + 1;
    else high = middle;
  }
  return ring[low % ring.length]!.bucket;
}
