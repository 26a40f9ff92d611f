import { spawn } from 'node:child_process';

export interface ProgramLimits {
  readonly seconds: number;
  readonly bytes: number;
  readonly signals: readonly AbortSignal[];
}

export interface ProgramRun {
  readonly output: Buffer;
  /** Why the output is incomplete, if it is. */
  readonly fault: string | undefined;
}

/** Runs a program without a shell. At a limit it is killed, with whatever it has started. */
export function runProgram([program = '', ...args]: readonly string[], limits: ProgramLimits): Promise<ProgramRun> {
  return new Promise((resolve) => {
    const child = spawn(program, args, { stdio: ['ignore', 'pipe', 'ignore'], detached: true });
    const pieces: Buffer[] = [];
    let size = 0;
    let isOver = false;
    const end = (fault?: string): void => {
      if (isOver) return;
      isOver = true;
      clearTimeout(timer);
      for (const signal of limits.signals) signal.removeEventListener('abort', aborted);
      if (fault !== undefined && child.pid !== undefined) killGroup(child.pid);
      child.stdout?.destroy();
      resolve({ output: Buffer.concat(pieces), fault: fault && `${program} ${fault}` });
    };
    const aborted = (): void => end('was stopped with the crawl');
    const timer = setTimeout(end, limits.seconds * 1000, `ran for more than ${limits.seconds} seconds`);
    for (const signal of limits.signals) signal.addEventListener('abort', aborted);
    child.on('error', ({ message }) => end(`could not be started: ${message}`)).on('close', () => end());
    child.stdout?.on('data', (piece: Buffer) => {
      pieces.push(piece.subarray(0, limits.bytes - size));
      if ((size += piece.length) > limits.bytes) end(`printed more than ${limits.bytes} bytes`);
    });
  });
}

function killGroup(leader: number): void {
  try {
    process.kill(-leader, 'SIGKILL');
  } catch {
    // It has ended by itself.
  }
}
