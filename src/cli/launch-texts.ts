import { partWithin } from '../container/index.js';
import { ScraperProcessor } from '../datascraper/beans/scraper-processor.js';
import type { Launch, StartOptions } from '../engine/index.js';
import { formatBytes, formatDecimal } from '../java/index.js';
import { WarcWriter } from '../write/index.js';

export function clockTime(milliseconds: number): string {
  const seconds = Math.round(milliseconds / 1000);
  const twoDigits = (value: number): string => String(Math.floor(value) % 60).padStart(2, '0');
  return `${Math.floor(seconds / 3600)}:${twoDigits(seconds / 60)}:${twoDigits(seconds)}`;
}

export function shownPath(path: string): string {
  return (partWithin(process.cwd(), path) ?? path) || '.';
}

export function openingLine({ state: { origin, launchId }, folder, job, node }: Launch): string {
  if (node) {
    const launch = origin.kind === 'new' ? `Launched ${shownPath(folder.path)}` : `Continuing the launch ${launchId}`;
    return `${launch} as ${node.isFounder ? 'the first node of the new' : 'a node of the'} crawl ${node.crawlId}`;
  }
  if (origin.kind === 'new') return `Launched ${shownPath(folder.path)}`;
  if (origin.kind === 'checkpoint') return `Launched ${shownPath(folder.path)} from checkpoint ${origin.name}`;
  if (origin.kind === 'takeover') {
    const { from, done } = origin;
    return `Launched ${shownPath(folder.path)} to finish the crawl imported from ${shownPath(from)}, which had finished ${done} URIs.`;
  }
  const { succeeded, queued } = job.frontier.counts;
  return `Continuing the unfinished launch ${launchId}: ${succeeded} fetched, ${queued} queued. (--fresh starts anew.)`;
}

export function summaryOf({ job, controls, isInterrupted }: Launch, options: StartOptions): string {
  const { succeeded, failed, disregarded, queued, discovered } = job.frontier.counts;
  const { retiredQueueCount } = job.frontier;
  const { elapsedMs, crawled, reportsFolder } = job.controller.statisticsTracker.value;
  const logger = job.controller.loggerModule.value;
  const count = (value: number): string => formatDecimal(value, 0);
  const warcFolders = job.container.ofType(WarcWriter).flatMap((writer) => writer.folders);
  const lines = [
    `${controls.exitStatus} after ${clockTime(elapsedMs)}.`,
    `  URIs     ${count(succeeded)} fetched (${formatBytes(crawled.totalBytes)}), ${count(failed)} failed, ` +
      `${count(disregarded)} excluded, ${count(queued)} still queued`,
    ...(retiredQueueCount > 0
      ? [`  Retired  ${count(retiredQueueCount)} of the queues, with the URIs that they hold`]
      : []),
    ...[...new Set(warcFolders)].map((folder) => `  WARCs    ${shownPath(folder)}`),
    ...job.container
      .ofType(ScraperProcessor)
      .map(
        ({ folder, resultsWritten }) =>
          `  Records  ${shownPath(folder)} (result files: ${count(resultsWritten.value)})`,
      ),
    `  Logs     ${shownPath(logger.folder)}${logger.alertCount > 0 ? ` (alerts: ${count(logger.alertCount)})` : ''}`,
    `  Reports  ${shownPath(reportsFolder)}`,
  ];
  if (isInterrupted) lines.push(job.trial ? 'A replay cannot be continued. Run it again.' : howToContinue(options));
  else if (options.node)
    lines.push(`These are this node's figures. "inheritrix cluster status" has the whole crawl's.`);
  else if (discovered === 0) lines.push('The job has no seeds, so there was nothing to crawl.');
  else if (succeeded === 0) lines.push('Nothing was fetched. crawl.log has the reason for each seed.');
  return lines.join('\n');
}

/** The very same command would give the launch up again if it has one of these flags. */
function howToContinue({ fresh, checkpoint, node }: StartOptions): string {
  if (node && !fresh) return 'The other nodes go on. Run the same command to join them again.';
  if (!fresh && checkpoint === undefined)
    return 'Run the same command to continue this launch, or add --fresh to start anew.';
  return `Run the command without ${fresh ? '--fresh' : '--checkpoint'} to continue this launch.`;
}
