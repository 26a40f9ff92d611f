import type { Comparison, Finding, SideSummary } from './comparison.js';
import { BLAMES, counted, detailsOf, effectsText, number, setAsideText, verdictText } from './wording.js';

const FINDINGS_SHOWN = 20;
const CAUSES_SHOWN = 3;

export function textReport(comparison: Comparison): string {
  const { a, b, urls, findings, compared } = comparison;
  const lines = [
    `A          ${sideText(a)}`,
    `B          ${sideText(b)}`,
    `URLs       ${[`${number(urls.same)} the same`, effectsText(urls)].filter(Boolean).join(', ')}`,
    `Compared   ${compared.join(', ')}`,
    `Set aside  ${setAsideText(comparison)}`,
    ...findings.slice(0, FINDINGS_SHOWN).flatMap((finding, index) => ['', ...findingLines(finding, index + 1)]),
  ];
  if (findings.length > FINDINGS_SHOWN) lines.push('', 'The other findings are in --json and --html.');
  return [...lines, '', verdictText(comparison)].join('\n');
}

function sideText({ sources, urls, crawlLogs, warcs, software }: SideSummary): string {
  const name = sources.length > 1 ? `${sources[0]} and ${sources.length - 1} more` : sources[0];
  const files = [crawlLogs && counted(crawlLogs, 'log'), warcs && counted(warcs, 'WARC')].filter(Boolean).join(' and ');
  return `${name}: ${counted(urls, 'URL')} in ${files}${software ? `, by ${software}` : ''}`;
}

function* findingLines(
  { blame, title, urls, traits, causes, causeCount, advice }: Finding,
  place: number,
): Generator<string> {
  yield `${place}. ${BLAMES[blame]}: ${title}`;
  yield `   URLs: ${effectsText(urls)}`;
  if (traits.length > 0) yield `   All of the links ${traits.join(', ')}.`;
  for (const cause of causes.slice(0, CAUSES_SHOWN)) {
    const rows = [...(cause.page ? [['page', cause.page]] : []), ...detailsOf(cause)].map((row) => row.join(': '));
    if (cause.urls > 1) rows.push(`accounts for ${counted(cause.urls, 'URL')}`);
    yield* rows.map((row, index) => `   ${index === 0 ? '-' : ' '} ${row}`);
  }
  if (causeCount > CAUSES_SHOWN) yield `   - and ${number(causeCount - CAUSES_SHOWN)} more`;
  yield `   ${advice}`;
}
