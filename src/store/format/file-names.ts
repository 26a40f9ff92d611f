import { join } from 'node:path';

export const numberedFile = (folder: string, number: number, extension: 'ldb' | 'log'): string =>
  join(folder, `${String(number).padStart(6, '0')}.${extension}`);

/** The name that a CURRENT file holds. */
export function manifestName(current: Buffer): string {
  if (!/^MANIFEST-\d+\n$/.test(String(current))) throw new Error('names no manifest');
  return String(current).trim();
}
