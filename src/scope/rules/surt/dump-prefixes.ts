import { closeSync, mkdirSync, openSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';

const CHUNK_LENGTH = 1 << 16;

/** Replaces a file with the prefixes, one a line. */
export function dumpPrefixes(prefixes: Iterable<string>, path: string): void {
  mkdirSync(dirname(path), { recursive: true });
  const descriptor = openSync(path, 'w');
  try {
    let chunk = '';
    for (const prefix of prefixes) {
      chunk += `${prefix}\n`;
      if (chunk.length < CHUNK_LENGTH) continue;
      writeFileSync(descriptor, chunk);
      chunk = '';
    }
    writeFileSync(descriptor, chunk);
  } finally {
    closeSync(descriptor);
  }
}
