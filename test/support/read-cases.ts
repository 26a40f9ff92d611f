import { readFileSync } from 'node:fs';

/** Each line of the file has what was `given`, and what `heritrix` made of it. */
export function readCases(file: URL) {
  const lines = readFileSync(file, 'utf8').trimEnd().split('\n');
  return lines.map((line) => JSON.parse(line));
}
