import { spawn, type ChildProcess } from 'node:child_process';
import { fileURLToPath } from 'node:url';
import { afterTest, until } from './fixtures.js';

const BIN = process.env.INHERITRIX_BIN ?? fileURLToPath(new URL('../../../dist/inheritrix.js', import.meta.url));

export interface RunResult {
  code: number | null;
  signal: string | null;
  stdout: string;
  stderr: string;
  /** Both streams, as they arrived. */
  output: string;
}

export interface RunOptions {
  cwd?: string;
  env?: Record<string, string>;
  /** A command that runs ours, such as `['strace', '-f']`. */
  wrapper?: string[];
  /** Another installation's entry. */
  program?: string;
}

export interface Run {
  child: ChildProcess;
  /** Grows while the command runs. */
  result: RunResult;
  ended: Promise<RunResult>;
  printed(text: string): Promise<void>;
  /** Sends the signal and waits for the end. */
  kill(signal?: NodeJS.Signals): Promise<RunResult>;
}

/** Starts the built command. It is killed when the test ends. */
export function start(args: string[], { cwd, env, wrapper = [], program = BIN }: RunOptions = {}): Run {
  const [command, ...rest] = [...wrapper, process.execPath, program, ...args];
  const child = spawn(command!, rest, { cwd, env: { ...process.env, ...env }, stdio: ['ignore', 'pipe', 'pipe'] });
  const result: RunResult = { code: null, signal: null, stdout: '', stderr: '', output: '' };
  for (const stream of ['stdout', 'stderr'] as const) {
    child[stream].setEncoding('utf8').on('data', (text) => {
      result[stream] += text;
      result.output += text;
    });
  }
  const ended = new Promise<RunResult>((resolve, reject) => {
    child.on('error', reject).on('close', (code, signal) => resolve(Object.assign(result, { code, signal })));
  });
  const kill = (signal: NodeJS.Signals = 'SIGKILL') => (child.kill(signal), ended);
  const printed = async (text: string) => {
    await until(() => result.output.includes(text) || result.code !== null).catch(() => {});
    if (!result.output.includes(text)) throw new Error(`"${text}" was not printed:\n${result.output}`);
  };
  afterTest(kill);
  return { child, result, ended, printed, kill };
}

/** Runs the built command to its end, whatever its exit code. */
export const inheritrix = (args: string[], options?: RunOptions): Promise<RunResult> => start(args, options).ended;
