// Serves the site of a bundled job on this machine and crawls it. Further arguments go to `inheritrix run`.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { constants } from 'node:os';
import { join } from 'node:path';

const [job, ...flags] = process.argv.slice(2);
const root = join(import.meta.dirname, '..');
if (!existsSync(join(root, 'dist', 'inheritrix.js'))) {
  console.error('inheritrix is not built yet. Run "npm ci" first.');
  process.exit(1);
}

const { serveSite } = await import(`./${job}/serve-site.js`);
const server = await serveSite();
const { port } = server.address();
console.log(`Serving the example site at http://127.0.0.1:${port}/`);

const command = ['dist/inheritrix.js', 'run', `jobs/${job}`, `-Dexample.port=${port}`, ...flags];
const crawler = spawn(process.execPath, command, { cwd: root, stdio: 'inherit' });
// The terminal sends Ctrl-C to the crawler too, and the site must stay up while that closes its files.
process.on('SIGINT', () => {});
process.on('SIGTERM', () => crawler.kill('SIGTERM'));

const [code, signal] = await once(crawler, 'exit');
process.exit(code ?? 128 + constants.signals[signal]);
