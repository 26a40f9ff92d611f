import { spawn } from 'node:child_process';
import { closeSync, openSync } from 'node:fs';

const running = new Map();

process.on('exit', () => running.forEach((signal, child) => child.kill(signal)));
process.on('SIGINT', () => process.exit(130));
process.on('SIGTERM', () => process.exit(143));

/** Starts a program that does not outlive this one. `ended` gives its exit code, or the signal that ended it. */
export function startChild([command, ...args], { cwd, outputFile, lastSignal = 'SIGKILL' }) {
  const output = openSync(outputFile, 'w');
  const child = spawn(command, args, { cwd, stdio: ['ignore', output, output] });
  closeSync(output);
  running.set(child, lastSignal);
  const ended = new Promise((resolve, reject) => {
    child.on('error', reject).on('exit', (code, signal) => resolve(code ?? signal));
  }).finally(() => running.delete(child));
  return { child, ended };
}
