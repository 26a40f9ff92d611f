import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { startChild } from './children.js';
import { cpuSecondsOfEndedChildren, procFigure } from './proc-figures.js';
import { HarnessError } from './tools.js';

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
