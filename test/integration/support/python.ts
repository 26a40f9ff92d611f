import { execFileSync } from 'node:child_process';
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

const REQUIREMENTS = fileURLToPath(new URL('../requirements.txt', import.meta.url));
const FOLDER = fileURLToPath(new URL('../../../.cache/python', import.meta.url));

/** The path of a program from `requirements.txt`. They are installed on first use. */
export function pythonTool(name: string): string {
  const [wanted, stamp] = [readFileSync(REQUIREMENTS, 'utf8'), join(FOLDER, 'installed.txt')];
  if (!existsSync(stamp) || readFileSync(stamp, 'utf8') !== wanted) {
    execFileSync('python3', ['-m', 'venv', FOLDER]);
    execFileSync(join(FOLDER, 'bin', 'pip'), ['install', '-q', '-r', REQUIREMENTS]);
    writeFileSync(stamp, wanted);
  }
  return join(FOLDER, 'bin', name);
}
