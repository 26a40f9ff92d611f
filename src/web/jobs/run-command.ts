import { execFile } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import type { JobOptions } from '../../engine/index.js';
import { Refusal } from '../refusal.js';

const PROGRAM = fileURLToPath(new URL('./inheritrix.js', import.meta.url));
const LIMITS = { timeout: 600_000, maxBuffer: 64 * 1024 * 1024 };

/** The JSON of a command on a config. It runs in a process of its own, since loading a job runs its plug-ins. */
export function runCommand(command: string, options: JobOptions, flags: string[], operands: string[]): Promise<object> {
  const jobFlags = [
    ...(options.overrides ?? []).map((pair) => `--set=${pair.join('=')}`),
    ...Object.entries(options.systemProperties ?? {}).map((pair) => `-D${pair.join('=')}`),
    ...(options.plugins ?? []).map((file) => `--plugin=${file}`),
  ];
  return new Promise((resolve, reject) => {
    execFile(
      process.execPath,
      [PROGRAM, command, '--json', ...jobFlags, ...flags, '--', ...operands],
      LIMITS,
      (error, stdout, stderr) => {
        try {
          resolve(JSON.parse(stdout) as object);
        } catch {
          reject(new Refusal(error?.code === 2 ? 400 : 500, stderr.trim() || `${command} gave no answer.`));
        }
      },
    );
  });
}
