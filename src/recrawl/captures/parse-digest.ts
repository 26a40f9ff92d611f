import { base32, digestAlgorithmOf } from '../../java/index.js';
import { CaptureError } from './capture.js';

/** For a digest that does not name its algorithm, by the number of its base 32 digits. */
const ALGORITHMS: Record<number, string | undefined> = { 26: 'md5', 32: 'sha1', 52: 'sha256', 103: 'sha512' };
const HEX = /^(?:[\da-f]{32}|[\da-f]{40}|[\da-f]{64}|[\da-f]{128})$/i;

/** The algorithm, by its name in `node:crypto`, and the value in the base 32 that Heritrix writes. */
export function parseDigest(text: string): { algorithm: string | undefined; value: string } {
  const colon = text.indexOf(':');
  const written = text.slice(colon + 1).replace(/={1,6}$/, '');
  const named = colon < 0 ? undefined : digestAlgorithmOf(text.slice(0, colon));
  if (colon >= 0 && !Object.values(ALGORITHMS).includes(named)) return { algorithm: named, value: written };
  // 32 digits are SHA-1 in base 32, or MD5 in hexadecimal.
  const isSha1 = /^[A-Z2-7]{32}$/i.test(written) && named !== 'md5';
  const value = HEX.test(written) && !isSha1 ? base32(Buffer.from(written, 'hex')) : written.toUpperCase();
  const algorithm = /^[A-Z2-7]+$/.test(value) ? ALGORITHMS[value.length] : undefined;
  if (algorithm === undefined || algorithm !== (named ?? algorithm)) {
    throw new CaptureError(`"${text.slice(0, 80)}" is no digest in base 32 or hexadecimal`);
  }
  return { algorithm, value };
}
