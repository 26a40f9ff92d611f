import type { Origin } from '../container/index.js';
import { describeStatus } from '../crawl/index.js';
import type { Fate, Judgement, RuleVerdict, Way } from '../engine/index.js';
import type { LogEntry } from '../sources/index.js';
import { shownPath } from './launch-texts.js';

/** What `explain --json` prints. */
export interface Explanation extends Judgement, Way {
  url: string;
  /** Where the hop path and via come from. */
  basis: 'given' | 'seed' | 'launch' | 'assumed';
  launch: (Fate & { folder: string }) | undefined;
}

const LABEL_WIDTH = 12;

const placeOf = ({ file, line }: Origin): string => `${shownPath(file)}:${line}`;

export function explanationText(explanation: Explanation): string {
  const { url, inScope, scope, sheets, canonical, queue, precedence, politeness, launch } = explanation;
  const sheetLines = sheets.map((sheet) => `${sheet.name} (${placeOf(sheet)}) sets ${sheet.settings.join(', ')}`);
  const sections: [string, string[]][] = [
    ['URL', [url]],
    ['Judged as', [wayText(explanation)]],
    ['Scope', [`${inScope ? 'in scope' : 'out of scope'}: ${reasonOf(scope)}`, ...ruleLines(scope.rules ?? [scope])]],
    ['Sheets', sheetLines.length > 0 ? sheetLines : ['none']],
    ['Canonical', [canonical]],
    ['Queue', [`${queue} at precedence ${precedence}`]],
    ['Politeness', Object.entries(politeness).map(([name, value]) => `${name}=${value}`)],
  ];
  if (launch) sections.push(['Launch', [shownPath(launch.folder), ...fateLines(launch, inScope)]]);
  return sections
    .flatMap(([label, lines]) => lines.map((line, index) => (index === 0 ? label : '').padEnd(LABEL_WIDTH) + line))
    .join('\n');
}

function wayText({ basis, via, hopPath }: Explanation): string {
  if (basis === 'assumed') return 'a link, one hop from a seed. Give --via and --hops for another way';
  const way = hopPath === '' ? 'a seed' : `hop path ${hopPath}${via && ` via ${via}`}`;
  return basis === 'launch' ? `${way}, as in the launch` : way;
}

function reasonOf(verdict: RuleVerdict): string {
  const decisive = verdict.rules?.find(({ isDecisive }) => isDecisive);
  if (decisive) return reasonOf(decisive);
  if (verdict.decision === 'NONE') return 'no rule accepts it';
  return `${verdict.className} ${verdict.decision === 'ACCEPT' ? 'accepts' : 'rejects'} it (${placeOf(verdict)})`;
}

function ruleLines(verdicts: RuleVerdict[], indent = ''): string[] {
  const width = Math.max(...verdicts.map(({ className }) => className.length));
  return verdicts.flatMap((verdict) => [
    `${indent}${verdict.isDecisive ? '>' : ' '} ${verdict.decision.padEnd(6)}  ${verdict.className.padEnd(width)}  ${placeOf(verdict)}  ${verdict.bean}`,
    ...ruleLines(verdict.rules ?? [], `${indent}    `),
  ]);
}

function entryText({ time, status, size, mimeType, annotations }: LogEntry): string {
  const facts = status > 99 ? [status, mimeType, `${size} bytes`] : [`${status} (${describeStatus(status)})`];
  return `${time}: ${[...facts, annotations].filter(Boolean).join(', ')}`;
}

function* fateLines({ kind, entries, ways, trail, knowsLinks }: Fate, inScope: boolean): Generator<string> {
  if (kind === 'variant')
    yield `${inScope ? 'It counted as seen' : 'In scope, it would have counted as seen'}, since ${entries[0]!.url} has the same canonical form.`;
  yield* entries.map((entry) => `Logged at ${entryText(entry)}`);
  if (kind === 'queued')
    yield 'It was queued, and is not finished: it still waits, or its queue was retired or purged.';
  if (kind === 'linked') {
    yield `It was found but not queued${inScope ? ', though the scope accepts it now' : ''}. These pages link to it:`;
    yield* ways.map(({ via, hopPath }) => `  ${via} (${hopPath})`);
  }
  if (kind === 'unseen')
    yield knowsLinks
      ? 'No archived page links to it.'
      : 'It is not in the log. Without WARCs, links to it leave no trace.';
  if (trail.length === 0) return;
  yield 'It was reached through:';
  yield* trail.map(({ url, status, hopPath }) => `  ${url} (${hopPath || 'seed'}, ${status})`);
}
