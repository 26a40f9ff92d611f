import type { CrawlState } from '../crawl/index.js';
import { currentMinute, formatDecimal, formatDuration, isoMillis } from '../java/index.js';
import type { FrontierSettings } from './frontier-settings.js';
import type { LongestQueues } from './longest-queues.js';
import type { QueueRota } from './queue-rota.js';
import type { WorkQueue } from './work-queue.js';

const TALLY_LEGEND =
  'totalScheduled fetchSuccesses fetchFailures fetchDisregards fetchResponses robotsDenials successBytes totalBytes ' +
  'fetchNonResponses lastSuccessTime';
export const LINE_LEGEND =
  'queue precedence currentSize totalEnqueues sessionBalance lastCost (averageCost) lastDequeueTime wakeTime ' +
  'totalSpend/totalBudget errorCount lastPeekUri lastQueuedUri';

const LAST_STATES: Partial<Record<CrawlState, string>> = {
  EMPTY: 'EMPTY',
  PAUSING: 'PAUSE',
  PAUSED: 'PAUSE',
  FINISHED: 'FINISH',
};
const LINES_PER_SLICE = 500;

const heading = (title: string): string => `\n -----===== ${title} =====-----\n`;

/** The frontier's two reports, in the layout that Heritrix's users and their tools know. */
export class FrontierReports {
  constructor(
    private readonly frontier: FrontierSettings,
    private readonly rota: QueueRota,
    private readonly longest: LongestQueues,
  ) {}

  summary(state: CrawlState): string {
    const { rota } = this;
    const longest = this.longest.keys();
    const inactive = rota.inactive.map(({ precedence, keys }) =>
      this.#section(`INACTIVE-p${precedence}`, keys, keys.size),
    );
    return [
      this.#totals(state),
      heading(`${longest.length} LONGEST QUEUES`) + this.#section('LONGEST', longest, longest.length, Infinity),
      heading('IN-PROCESS QUEUES') + this.#section('IN-PROCESS', rota.inProcess.keys(), rota.inProcess.size),
      heading('READY QUEUES') + this.#section('READY', rota.ready, rota.ready.size),
      heading('SNOOZED QUEUES') + this.#section('SNOOZED', rota.snoozed.inOrder(), rota.snoozed.size),
      heading('INACTIVE QUEUES') + inactive.join(''),
      heading('RETIRED QUEUES') + this.#section('RETIRED', rota.retired, rota.retired.size),
    ].join('');
  }

  /** `pause` settles when the state may be read again. */
  async *nonempty(pause: () => Promise<void>): AsyncIterable<string> {
    const { rota } = this;
    const sections: [string, Iterable<string>[]][] = [
      ['IN-PROCESS', [[...rota.inProcess.keys()]]],
      ['READY', [[...rota.ready]]],
      ['SNOOZED', [rota.snoozed.inOrder()]],
      ['INACTIVE', rota.inactive.map(({ keys }) => keys)],
      ['RETIRED', [rota.retired]],
    ];
    for (const [title, lists] of sections) {
      yield* heading(`${title} QUEUES`).split('\n').slice(0, -1);
      for (const keys of lists) {
        const unread = keys[Symbol.iterator]();
        for (let isFirst = true; ; isFirst = false) {
          await pause();
          const lines: string[] = [];
          for (let key; lines.length < LINES_PER_SLICE && !(key = unread.next()).done;) {
            lines.push(lineOf(rota.find(key.value)!));
          }
          if (isFirst && lines.length > 0) yield LINE_LEGEND;
          yield* lines;
          if (lines.length < LINES_PER_SLICE) break;
        }
      }
    }
  }

  #totals(state: CrawlState): string {
    const { rota } = this;
    const { discovered, queued, succeeded, failed, disregarded } = this.frontier.counts;
    const inactive = rota.countInactive();
    const byPrecedence = rota.inactive.map(({ precedence, keys }) => `p${precedence}: ${keys.size}`);
    return `Frontier report - ${currentMinute()}
 Job being crawled: ${this.frontier.crawlController.value.metadata.value.reportedName}
${heading('STATS')} Discovered:    ${discovered}
 Queued:        ${queued}
 Finished:      ${succeeded + failed + disregarded}
  Successfully: ${succeeded}
  Failed:       ${failed}
  Disregarded:  ${disregarded}
${heading('QUEUES')} Already included size:     ${discovered}
               pending:     0

 All class queues map size: ${rota.queueCount}
             Active queues: ${rota.activeCount}
                    In-process: ${rota.inProcess.size}
                         Ready: ${rota.ready.size}
                       Snoozed: ${rota.snoozed.size}
           Inactive queues: ${inactive} (${byPrecedence.join('; ')})
            Retired queues: ${rota.retired.size}
          Exhausted queues: ${rota.queueCount - rota.activeCount - inactive - rota.retired.size}

             Last state: ${LAST_STATES[state] ?? 'RUN'}
`;
  }

  #section(
    label: string,
    keys: Iterable<string>,
    total: number,
    limit = this.frontier.maxQueuesPerReportCategory.value,
  ): string {
    let text = '';
    let count = 0;
    for (const key of keys) {
      if (count === limit) return `${text}...and ${total - count} more ${label}.\n`;
      text += `${label}#${count++}:\n${paragraphOf(this.rota.find(key)!)}`;
    }
    return text;
  }
}

const balanceOf = ({ turnBudget, spent, spentBeforeTurn, spentBeforeLastTurn }: WorkQueue): number =>
  turnBudget - (spent - (spentBeforeTurn < 0 ? spentBeforeLastTurn : spentBeforeTurn));

const costsOf = ({ lastCost, spent, costCount }: WorkQueue): string =>
  `${lastCost}(${formatDecimal(spent / costCount, 1)})`;

const wakeOf = ({ wakeAt }: WorkQueue): string => formatDuration(wakeAt - Date.now());

function precedenceLinesOf(queue: WorkQueue): [legend: string, values: string] {
  if (!queue.followsUris) return ['SimplePrecedenceProvider', String(queue.precedence)];
  const counts = queue.countsByPrecedence();
  const legend = counts.map(([precedence]) => ` p${precedence}`).join('');
  return [`HighestUriPrecedenceProvider:${legend}`, counts.map(([, count]) => count).join(' ')];
}

function paragraphOf(queue: WorkQueue): string {
  const { tally } = queue;
  const counts = [tally.scheduled, tally.successes, tally.failures, tally.disregards, tally.responses];
  counts.push(tally.robotsDenials, tally.successBytes, tally.totalBytes, tally.nonResponses);
  return `Queue ${queue.key} (p${queue.precedence})
  ${queue.size} items${queue.wakeAt ? `\n   wakes in: ${wakeOf(queue)}` : ''}
    last enqueued: ${queue.lastQueued ?? 'null'}
      last peeked: ${queue.lastPeeked ?? 'null'}
   total expended: ${queue.spent} (total budget: ${queue.totalBudget})
   active balance: ${balanceOf(queue)}
   last(avg) cost: ${costsOf(queue)}
   ${TALLY_LEGEND}
   ${counts.join(' ')} ${isoMillis(tally.lastSuccessAt)}
   ${precedenceLinesOf(queue).join('\n   ')}

`;
}

export function lineOf(queue: WorkQueue): string {
  return [
    queue.key,
    queue.precedence,
    queue.size,
    queue.tally.scheduled,
    balanceOf(queue),
    costsOf(queue),
    queue.lastDequeueAt ? isoMillis(queue.lastDequeueAt) : '-',
    queue.wakeAt ? wakeOf(queue) : '-',
    `${queue.spent}/${queue.totalBudget}`,
    queue.errors,
    queue.lastPeeked ?? 'null',
    queue.lastQueued ?? 'null',
  ].join(' ');
}
