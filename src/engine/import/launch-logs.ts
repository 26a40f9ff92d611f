import { statSync } from 'node:fs';
import { dirname } from 'node:path';
import { timestamp14 } from '../../java/index.js';
import { byLaunch, headOf, splitLogName } from '../../sources/index.js';
import type { Sources } from './find-sources.js';

export interface LaunchLogs {
  folder: string;
  journal: string[];
  crawlLog: string[];
}

/** Sorts the logs into launches, oldest first. */
export async function launchLogsOf({ journal, crawlLog }: Sources): Promise<LaunchLogs[]> {
  const timed: { launch: LaunchLogs; time: string }[] = [];
  for (const folder of new Set([...journal, ...crawlLog].map((path) => dirname(path)))) {
    const isHere = (path: string): boolean => dirname(path) === folder;
    let time = '';
    for (const launch of await launchesIn(folder, journal.filter(isHere), crawlLog.filter(isHere))) {
      // Within a folder the names have settled the order.
      time = [time, await timeOf(launch)].sort()[1]!;
      timed.push({ launch, time });
    }
  }
  const launches = timed.sort((a, b) => Number(a.time) - Number(b.time)).map(({ launch }) => launch);
  const [first, second] = launches.filter((launch) => launch.journal.length > 0);
  // The two kinds of log need not lie side by side unless there are several launches.
  return first && !second ? [{ ...first, crawlLog: launches.flatMap((launch) => launch.crawlLog) }] : launches;
}

async function launchesIn(folder: string, journal: string[], crawlLog: string[]): Promise<LaunchLogs[]> {
  const [journals, logs] = [byLaunch(journal), byLaunch(crawlLog)];
  if (journals.length === 0) return [{ folder, journal, crawlLog }];
  if (journals.length === logs.length) return journals.map((journal, at) => ({ folder, journal, crawlLog: logs[at]! }));
  // A crawl.log can also be rotated within a launch.
  const launches = journals.map((journal): LaunchLogs => ({ folder, journal, crawlLog: [] }));
  for (const path of crawlLog) {
    const start = (await startOf(path)) ?? '~';
    const launch = launches.find(({ journal }) => start <= (splitLogName(journal.at(-1)!).stamp ?? '~'));
    (launch ?? launches.at(-1)!).crawlLog.push(path);
  }
  return launches;
}

/** Any moment of the launch, as 14 digits. A file's own date comes last, since copying changes it. */
async function timeOf({ folder, journal, crawlLog }: LaunchLogs): Promise<string> {
  for (const path of crawlLog) {
    const start = await startOf(path);
    if (start !== undefined) return start;
  }
  const path = (journal[0] ?? crawlLog[0])!;
  const launchId = folder.match(/(?<!\d)\d{14}(?!\d)/g)?.at(-1);
  return splitLogName(path).stamp ?? launchId ?? timestamp14(statSync(path).mtimeMs);
}

async function startOf(crawlLog: string): Promise<string | undefined> {
  const head = await headOf(crawlLog, () => {});
  return /^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d/m.exec(head)?.[0].replace(/\D/g, '');
}
