import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { startChild } from './children.js';
import { HarnessError } from './tools.js';

const TICKS_PER_SECOND = 100;

/**
 * Crawls a job and measures the whole process. Once `until()` holds, the crawl is stopped as by Ctrl-C,
 * and `seconds` is the time up to then.
 */
export async function runEngine(engine, job, web, { until, limitSeconds = 3600 } = {}) {
  if (!existsSync('/proc/self/stat')) throw new HarnessError('Memory and CPU time are read from /proc, as on Linux.');
  const outputFile = join(job, 'output.txt');
  const command = await engine.commandFor(job, web);
  const cpuBefore = cpuSecondsOfEndedChildren();
  const startedAt = Date.now();
  const { child, ended } = startChild(command, { cwd: engine.cwd, outputFile });
  let peakBytes = 0;
  let stoppedAt;
  const watch = setInterval(() => {
    peakBytes = Math.max(peakBytes, 1024 * procFigure(child.pid, 'status', 'VmHWM'));
    if (stoppedAt || !until?.({ writtenBytes: procFigure(child.pid, 'io', 'wchar') })) return;
    stoppedAt = Date.now();
    child.kill('SIGINT');
  }, 50);
  const limit = setTimeout(() => child.kill('SIGKILL'), limitSeconds * 1000);
  const status = await ended.finally(() => {
    clearInterval(watch);
    clearTimeout(limit);
  });
  const seconds = ((stoppedAt ?? Date.now()) - startedAt) / 1000;
  if (status !== 0 && !(stoppedAt && status === 130)) {
    throw new HarnessError(`${engine.name} ended with ${status} after ${seconds} s. See ${outputFile}`);
  }
  return { startedAt, seconds, peakBytes, cpuSeconds: cpuSecondsOfEndedChildren() - cpuBefore };
}

function cpuSecondsOfEndedChildren() {
  const stat = readFileSync('/proc/self/stat', 'latin1');
  const [user, system] = stat
    .slice(stat.lastIndexOf(')') + 2)
    .split(' ')
    .slice(13, 15);
  return (Number(user) + Number(system)) / TICKS_PER_SECOND;
}

function procFigure(pid, file, name) {
  try {
    return Number(
      new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(readFileSync(`/proc/${pid}/${file}`, 'latin1'))?.[1] ?? 0,
    );
  } catch {
    return 0;
  }
}
