/** 51 bits, which leaves two of a safe integer free. */
export function hashUrl(url: string): number {
  let low = 0x811c9dc5;
  let high = 0x41c6ce57;
  for (let at = 0; at < url.length; at++) {
    const code = url.charCodeAt(at);
    low = Math.imul(low ^ code, 0x9e3779b1);
    high = Math.imul(high ^ code, 0x5f356495) ^ (high >>> 15);
  }
  low = Math.imul(low ^ (low >>> 16), 0x85ebca6b) ^ high;
  high = Math.imul(high ^ (high >>> 13), 0xc2b2ae35) ^ (low >>> 11);
  return (high >>> 13) * 2 ** 32 + (low >>> 0);
}
