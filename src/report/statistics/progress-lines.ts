import type { CrawlState, CrawlStatus } from '../../crawl/index.js';
import { isoSeconds } from '../../java/index.js';
import { formatDecimal } from '../../java/index.js';
import type { Snapshot } from './snapshot.js';

type Column = [title: string, end: number, show: (snapshot: Snapshot) => string | number];

const kib = (bytes: number): number => Math.floor(bytes / 1024);

const COLUMNS: Column[] = [
  ['timestamp', 20, (now) => isoSeconds(now.takenAt)],
  ['discovered', 32, (now) => now.discovered],
  ['queued', 44, (now) => now.queued],
  ['downloaded', 57, (now) => now.succeeded],
  ['doc/s(avg)', 74, (now) => `${formatDecimal(now.currentUrisPerSecond, 2)}(${formatDecimal(now.urisPerSecond, 2)})`],
  ['KB/s(avg)', 85, (now) => `${now.currentKibPerSecond}(${now.kibPerSecond})`],
  ['dl-failures', 99, (now) => now.failed],
  ['busy-thread', 113, (now) => now.busyToes],
  ['mem-use-KB', 126, () => kib(process.memoryUsage().heapUsed)],
  ['heap-size-KB', 140, () => kib(process.memoryUsage.rss())],
  ['congestion', 153, (now) => formatDecimal(Math.fround(now.congestionRatio), 2)],
  ['max-depth', 165, (now) => now.deepest],
  ['avg-depth', 177, (now) => Math.trunc(now.averageDepth)],
];

/** A value that is too wide for its column still gets a space before it. */
function layOut(textOf: (column: Column) => string): string {
  return COLUMNS.reduce((line, column) => {
    const start = line && `${line} `;
    return start + textOf(column).padStart(column[1] - start.length);
  }, '');
}

export const progressLegend = (): string => layOut(([title]) => title);

export const progressLine = (snapshot: Snapshot): string => layOut(([, , show]) => String(show(snapshot)));

const NOTE_WORDS: Partial<Record<CrawlState, string>> = {
  PREPARING: 'RUNNING',
  PAUSING: 'WAITING',
  STOPPING: 'ENDING',
  FINISHED: 'ENDED',
};

export const progressNote = (state: CrawlState, status: CrawlStatus): string =>
  `${isoSeconds(Date.now())} CRAWL ${NOTE_WORDS[state] ?? state} - ${status}`;
