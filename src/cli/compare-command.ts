import { accessSync, constants, existsSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import type { Command } from 'commander';
import type { DifferingUrl } from '../compare/index.js';
import { ExitCode, explainFailure, UsageError } from './exit-code.js';
import { exitOnSignal } from './exit-on-signal.js';
import { printLine } from './print.js';
import { printable, warn } from './printable.js';

/** As for `diff`: 1 says only that the two differ. */
const [DIFFERENT, TROUBLE] = [1, 2];
const LIST_CHUNK_LENGTH = 1 << 16;

interface CompareFlags {
  with?: string[];
  json?: boolean;
  html?: string;
  list?: string;
}

export function addCompareCommand(program: Command): void {
  program
    .command('compare')
    .description('compare two crawls of either engine, and trace each difference to its cause')
    .usage('[options] A B\n       inheritrix compare [options] A... --with B...')
    .argument('<source...>', 'job folders, launch folders, crawl logs, WARCs or folders of them')
    .option('--with <source...>', 'the sources of B, where a side has several')
    .option('--json', 'print the result as JSON')
    .option('--html <file>', 'also write a report as one HTML page')
    .option('--list <file>', 'also write every URL that differs, with the number of its finding')
    .action(async (sources: string[], flags: CompareFlags) => {
      process.exitCode = await compare(sources, flags).catch((error: unknown) => (explainFailure(error), TROUBLE));
    });
}

async function compare(sources: string[], flags: CompareFlags): Promise<number> {
  if (!flags.with && sources.length !== 2) {
    throw new UsageError('Name two crawls. Where a side has several sources, write: compare A1 A2 --with B1 B2');
  }
  const { compareCrawls, htmlReport, textReport } = await import('../compare/index.js');
  const { protectCrawlFile } = await import('../sources/index.js');
  for (const path of [flags.html, flags.list]) if (path !== undefined) await protectCrawlFile(path);
  exitOnSignal();
  // A path that cannot be written is better known before the work than after it.
  for (const path of [flags.html, flags.list])
    if (path !== undefined) accessSync(existsSync(path) ? path : dirname(path), constants.W_OK);
  const list = flags.list === undefined ? undefined : listWriter(flags.list);
  const [a, b] = flags.with ? [sources, flags.with] : [sources.slice(0, 1), sources.slice(1)];
  const comparison = await compareCrawls(a, b, { list: list?.add });
  list?.flush();
  for (const warning of comparison.warnings) warn(warning);
  if (flags.html !== undefined) writeFileSync(flags.html, htmlReport(comparison));
  printLine(flags.json ? JSON.stringify(comparison, undefined, 2) : printable(textReport(comparison)));
  return comparison.same ? ExitCode.Done : DIFFERENT;
}

function listWriter(path: string): { add: (url: DifferingUrl) => void; flush: () => void } {
  let [pending, flag] = ['', 'w'];
  const flush = (): void => {
    writeFileSync(path, pending, { flag });
    [pending, flag] = ['', 'a'];
  };
  const add = ({ finding, effect, url }: DifferingUrl): void => {
    pending += `${finding}\t${effect}\t${url}\n`;
    if (pending.length > LIST_CHUNK_LENGTH) flush();
  };
  return { add, flush };
}
