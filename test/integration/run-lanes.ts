// Runs the integration tests, or the files named, in lanes side by side, since they mostly wait. Each file has a mocha
// process of its own: mocha's parallel mode leaves the tests' child processes behind.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const LANES = 2;
const FOLDER = 'test/integration';
const MOCHA = createRequire(import.meta.url).resolve('mocha/bin/mocha.js');

const all = readdirSync(FOLDER, { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.test.ts'));
const waiting = process.argv.length > 2 ? process.argv.slice(2) : all.sort().map((name) => join(FOLDER, name));
const failed: string[] = [];

async function runLane(): Promise<void> {
  for (let file; (file = waiting.shift());) {
    const mocha = spawn(process.execPath, [MOCHA, '--timeout', '60000', file], { stdio: ['ignore', 'pipe', 'pipe'] });
    let output = '';
    for (const stream of [mocha.stdout, mocha.stderr])
      stream.setEncoding('utf8').on('data', (text) => (output += text));
    const [code] = await once(mocha, 'close');
    console.log(`${file}\n  ${output.trim().replace(/\n+/g, '\n')}`);
    if (code !== 0) failed.push(file);
  }
}

await Promise.all(Array.from({ length: LANES }, runLane));
console.log(failed.length === 0 ? '\nAll files passed.' : `\nFailed: ${failed.join(', ')}`);
process.exitCode = failed.length === 0 ? 0 : 1;
