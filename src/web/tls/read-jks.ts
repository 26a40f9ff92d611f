import { createHash, createPrivateKey, X509Certificate } from 'node:crypto';
import forge from 'node-forge';

const MAGIC = 0xfeedfeed;
const KEY_ENTRY = 1;
const SHA1_BYTES = 20;
/** A constant of the format. */
const WHITENER = 'Mighty Aphrodite';

export const isJks = (bytes: Buffer): boolean => bytes.length > 4 && bytes.readUInt32BE() === MAGIC;

const sha1 = (...parts: (Buffer | string)[]): Buffer =>
  parts.reduce((hash, part) => hash.update(part), createHash('sha1')).digest();
const asJavaChars = (text: string): Buffer => Buffer.from(text, 'utf16le').swap16();

/** The first private key of a Java keystore, with its chain, as PEM. */
export function readJks(bytes: Buffer, storePassword: string, keyPassword: string): { key: string; cert: string } {
  if (!sha1(asJavaChars(storePassword), WHITENER, bytes.subarray(0, -SHA1_BYTES)).equals(bytes.subarray(-SHA1_BYTES)))
    throw new Error('the store password is wrong, or the file is damaged');
  let at = 4;
  const take = (length: number): Buffer => bytes.subarray(at, (at += length));
  const int = (): number => take(4).readUInt32BE();
  const skipText = (): void => void take(take(2).readUInt16BE());
  const version = int();
  const certificate = (): string => (version === 2 && skipText(), new X509Certificate(take(int())).toString());

  for (let left = int(); left > 0; left--) {
    const kind = int();
    skipText();
    take(8);
    if (kind !== KEY_ENTRY) certificate();
    else
      return {
        key: unlock(take(int()), asJavaChars(keyPassword)),
        cert: Array.from({ length: int() }, certificate).join(''),
      };
  }
  throw new Error('it holds no private key');
}

/** The key is masked with a chain of digests that starts from a salt, and is followed by a digest of itself. */
function unlock(info: Buffer, password: Buffer): string {
  const [, data] = forge.asn1.fromDer(info.toString('latin1')).value as forge.asn1.Asn1[];
  const locked = Buffer.from(data!.value as string, 'latin1');
  let mask: Buffer = locked.subarray(0, SHA1_BYTES);
  const key = Buffer.from(
    locked.subarray(SHA1_BYTES, -SHA1_BYTES).map((byte, index) => {
      if (index % SHA1_BYTES === 0) mask = sha1(password, mask);
      return byte ^ mask[index % SHA1_BYTES]!;
    }),
  );
  if (!sha1(password, key).equals(locked.subarray(-SHA1_BYTES))) throw new Error('the key password is wrong');
  return createPrivateKey({ key, format: 'der', type: 'pkcs8' }).export({ format: 'pem', type: 'pkcs8' }) as string;
}
