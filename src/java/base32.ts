const ALPHABET = Buffer.from('ABCDEFGHIJKLMNOPQRSTUVWXYZ234567', 'latin1');

/** RFC 4648 base 32 without padding, the form that digests take in logs and WARCs. */
export function base32(bytes: Uint8Array): string {
  const digits = Buffer.allocUnsafe(Math.ceil((bytes.length * 8) / 5));
  let length = 0;
  let pending = 0;
  let bits = 0;
  for (let i = 0; i < bytes.length; i++) {
    pending = (pending << 8) | bytes[i]!;
    for (bits += 8; bits >= 5; bits -= 5) digits[length++] = ALPHABET[(pending >>> (bits - 5)) & 31]!;
  }
  if (bits > 0) digits[length] = ALPHABET[(pending << (5 - bits)) & 31]!;
  return digits.toString('latin1');
}
