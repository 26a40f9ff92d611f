import { bloomHash } from './bloom.js';

/** A key in the forms that a search needs. */
export interface SoughtKey {
  bytes: Buffer;
  /** With one character for each byte, so that it compares as LevelDB compares. */
  text: string;
  hash: number;
}

export function soughtKey(key: string): SoughtKey {
  const bytes = Buffer.from(key);
  return { bytes, text: bytes.length === key.length ? key : bytes.toString('latin1'), hash: bloomHash(bytes) };
}
