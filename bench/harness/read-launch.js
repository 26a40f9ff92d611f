import { createReadStream, existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';

/** What a job's last launch logged: `captures` holds "status URL" for each line of crawl.log. */
export async function readLaunch(job) {
  const launch = { captures: new Set(), firstFetchAt: Infinity, warcBytes: bytesIn(job, 'latest/warcs') };
  for await (const line of createInterface(createReadStream(join(job, 'latest/logs/crawl.log')))) {
    const [, status, , url, , , , , fetchTime] = line.split(/ +/);
    launch.captures.add(`${status} ${url}`);
    if (url.startsWith('http') && fetchTime !== '-')
      launch.firstFetchAt = Math.min(launch.firstFetchAt, timeOf(fetchTime));
  }
  return launch;
}

/** The counts in the last line of progress-statistics.log, which may be read while the crawl runs. */
export function readProgress(job) {
  const log = join(job, 'latest/logs/progress-statistics.log');
  const rows = existsSync(log) ? [...readFileSync(log, 'latin1').matchAll(/^\S+Z +(\d+) +(\d+) +\d/gm)] : [];
  const [, discovered = 0, queued = 0] = rows.at(-1) ?? [];
  return { discovered: Number(discovered), queued: Number(queued) };
}

export function bytesIn(...path) {
  const folder = join(...path);
  if (!existsSync(folder)) return 0;
  return readdirSync(folder, { recursive: true })
    .map((name) => statSync(join(folder, name)))
    .reduce((sum, entry) => sum + (entry.isFile() ? entry.size : 0), 0);
}

/** The captures that only one of two launches has. */
export function differingCaptures(one, other) {
  const missing = (from, to) => [...from.captures].filter((capture) => !to.captures.has(capture));
  return [...missing(one, other).map((line) => `- ${line}`), ...missing(other, one).map((line) => `+ ${line}`)];
}

function timeOf(digits) {
  return Date.parse(digits.replace(/^(\d{4})(\d\d)(\d\d)(\d\d)(\d\d)(\d\d)(\d{3}).*/, '$1-$2-$3T$4:$5:$6.$7Z'));
}
