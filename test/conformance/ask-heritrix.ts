import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import { getHeritrix } from '../../bench/harness/get-heritrix.js';
import { cacheFolder, runTool } from '../../bench/harness/tools.js';

const ORACLE = fileURLToPath(new URL('Oracle.java', import.meta.url));

export const readJsonLines = (path) =>
  readFileSync(path, 'utf8')
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

export const writeJsonLines = (path, values) =>
  writeFileSync(path, values.map((value) => `${JSON.stringify(value)}\n`).join(''));

/** Released Heritrix's answer to each question. The subject is `uri`, `robots`, `pattern` or `document`. */
export function askHeritrix(subject, questions) {
  const folder = mkdtempSync(join(cacheFolder('conformance'), 'questions-'));
  try {
    writeJsonLines(join(folder, 'questions'), questions);
    const options = ['-XX:+UseSerialGC', '-XX:TieredStopAtLevel=1', '--class-path', join(getHeritrix(), '*')];
    runTool('java', [...options, ORACLE, subject, 'questions', 'answers'], folder);
    return readJsonLines(join(folder, 'answers'));
  } finally {
    rmSync(folder, { recursive: true });
  }
}
