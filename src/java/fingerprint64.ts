const POLYNOMIAL_HIGH = 0xd74307d3 | 0;
const POLYNOMIAL_LOW = 0xfd3382db | 0;

/** The 64-bit Rabin fingerprint of the text's UTF-16 units, as a signed number: Heritrix's `FPGenerator.std64`. */
export function fingerprint64(text: string): bigint {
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
