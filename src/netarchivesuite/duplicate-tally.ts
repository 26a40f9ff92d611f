import { formatBytes } from '../plugin-api.js';

export type Hit = 'exact' | 'equivalent' | 'mirror';

/** What Last-Modified said of a URI that was fetched before, and whether that was right. */
export type Forecast = 'changeRight' | 'changeWrong' | 'sameRight' | 'sameWrong' | 'noDate';

/** What the DeDuplicator has seen, of one host or of all. */
export type Tally = Partial<Record<Hit | Forecast | 'uris' | 'bytes' | 'savedBytes', number>>;

export function sumOf(tally: Tally | undefined, more: Tally): Tally {
  const sum = { ...tally };
  for (const name of Object.keys(more) as (keyof Tally)[]) sum[name] = (sum[name] ?? 0) + more[name]!;
  return sum;
}

export interface ReportShape {
  byDigest: boolean;
  withForecasts: boolean;
}

const FORECASTS = ['changeRight', 'changeWrong', 'sameRight', 'sameWrong', 'noDate'] as const;

/** The labels are NetarchiveSuite's, misspelling included, since it reads them from the processors report. */
export function describeTotals(tally: Tally, { byDigest, withForecasts }: ReportShape): string {
  const { uris = 0, bytes = 0, savedBytes = 0, exact = 0, equivalent = 0, mirror = 0 } = tally;
  const [changeRight, changeWrong, sameRight, sameWrong, noDate] = FORECASTS.map((name) => tally[name] ?? 0);
  const lines = [
    `                   - Lookup by ${byDigest ? 'digest' : 'url'} in use`,
    `  Total handled:     ${uris}`,
    `  Duplicates found:  ${exact + equivalent} ${percentage(exact + equivalent, uris)}`,
    `  Bytes total:       ${bytes} (${formatBytes(bytes)})`,
    `  Bytes discarded:   ${savedBytes} (${formatBytes(savedBytes)}) ${percentage(savedBytes, bytes)}`,
    `  New (no hits):     ${uris - exact - equivalent - mirror}`,
    `  Exact hits:        ${exact}`,
    `  Equivalent hits:   ${equivalent}`,
  ];
  if (byDigest) lines.push(`  Mirror hits:       ${mirror}`);
  if (withForecasts) {
    lines.push(
      '  Timestamp predicts: (Where exact URL existed in the index)',
      `  Change correctly:  ${changeRight}`,
      `  Change falsely:    ${changeWrong}`,
      `  Non-change correct:${sameRight}`,
      `  Non-change falsely:${sameWrong}`,
      `  Missing timpestamp:${noDate}`,
    );
  }
  return `${lines.join('\n')}\n`;
}

export function hostLegend({ byDigest, withForecasts }: ReportShape): string {
  const forecasts = ' [change correct] [change falsely] [non-change correct] [non-change falsely] [no timestamp]';
  const always = '  [Host] [total] [duplicates] [bytes] [bytes discarded] [new] [exact] [equiv]';
  return `${always}${byDigest ? ' [mirror]' : ''}${withForecasts ? forecasts : ''}\n`;
}

export function describeHost(host: string, tally: Tally, { byDigest, withForecasts }: ReportShape): string {
  const { uris = 0, bytes = 0, savedBytes = 0, exact = 0, equivalent = 0, mirror = 0 } = tally;
  const columns = [uris, exact + equivalent, bytes, savedBytes, uris - exact - equivalent - mirror, exact, equivalent];
  if (byDigest) columns.push(mirror);
  if (withForecasts) columns.push(...FORECASTS.map((name) => tally[name] ?? 0));
  return `  ${host} ${columns.join(' ')}\n`;
}

/** Cut off after two decimals, with at least one. */
function percentage(part: number, whole: number): string {
  const [units, decimals = '0'] = String((part / whole) * 100).split('.');
  return whole === 0 ? 'NaN%' : `${units}.${decimals.slice(0, 2)}%`;
}
