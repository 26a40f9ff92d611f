import type { Comparison, Effect, Finding, SideSummary } from './comparison.js';
import { Html, markup } from './html.js';
import { BLAMES, counted, detailsOf, EFFECTS, effectsText, number, setAsideText, verdictText } from './wording.js';

const ROWS_CHARTED = 8;
const CAUSES_OPEN = 3;

const STYLE = new Html(`
:root { color-scheme: light dark; --ink: #1c2430; --soft: #566170; --line: #dde2e8; --paper: #fff; --ground: #f4f6f8 }
@media (prefers-color-scheme: dark) { :root { --ink: #e6eaef; --soft: #a3adba; --line: #37414e; --paper: #1e252e; --ground: #151a20 } }
body { margin: 0; font: 15px/1.5 system-ui, sans-serif; color: var(--ink); background: var(--ground) }
main { max-width: 66rem; margin: auto; padding: 1.5rem 1rem }
h1 { font-size: 1.7rem; margin: 0 0 1rem } h2 { font-size: 1.1rem; margin: 0 0 .6rem } p { margin: .4rem 0 }
section { background: var(--paper); border: 1px solid var(--line); border-radius: 8px; padding: 1rem 1.2rem; margin-bottom: 1rem; min-width: 0 }
.pair { display: grid; grid-template-columns: repeat(auto-fit, minmax(min(22rem, 100%), 1fr)); column-gap: 1rem }
code { font: 13px/1.5 ui-monospace, monospace; overflow-wrap: anywhere }
.soft, th, dt { color: var(--soft); font-weight: normal }
table { width: 100%; border-collapse: collapse } th { text-align: left; overflow-wrap: anywhere } td, th { padding: .2rem .5rem .2rem 0 }
.chart th { width: 38% } .count { text-align: right; font-variant-numeric: tabular-nums; white-space: nowrap; width: 1% }
.stack { display: flex; gap: 2px; height: 1.6rem } .stack span { min-width: 3px } td .stack { height: .9rem }
.bar { height: .55rem; margin: 2px 0 } .key { display: inline-block; width: .7rem; height: .7rem; margin-right: .35rem }
.legend { display: flex; flex-wrap: wrap; gap: 0 1.2rem }
.same { background: #a9b4c0 } .onlyInA { background: #2a78c2 } .onlyInB { background: #e08a1e } .changed { background: #b5477f } .rerouted { background: #3a9d8a }
.blame { display: block; font-size: .8rem; letter-spacing: .04em; text-transform: uppercase; color: var(--soft) }
.crawlers { border-left: 5px solid #c8402f } .site { border-left: 5px solid #3a9d8a } .unclear { border-left: 5px solid #a9b4c0 }
dl { display: grid; grid-template-columns: 7.5rem 1fr; margin: 0; padding: .5rem 0; border-top: 1px solid var(--line) } dd { margin: 0; min-width: 0 }
summary { cursor: pointer; padding: .3rem 0 } a { color: inherit } ul { margin: 0 }`);

/** One page that loads nothing and runs nothing. Crawled URLs are text, never links. */
export function htmlReport(comparison: Comparison): string {
  const { a, b, urls, findings, compared, warnings } = comparison;
  const parts = Object.entries({ same: 'the same', ...EFFECTS }) as [Effect | 'same', string][];
  return markup`<!doctype html>
<html lang="en"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<title>${verdictText(comparison)}</title><style>${STYLE}</style></head>
<body><main><h1>${verdictText(comparison)}</h1>
<div class="pair">${sideCard('A', a)}${sideCard('B', b)}</div>
<section><h2>URLs</h2>${stack(urls, 100)}
<p class="legend">${parts.map(([part, label]) => markup`<span><span class="key ${part}"></span><b>${number(urls[part])}</b> ${label}</span>`)}</p>
<p class="soft">Compared: ${compared.join(', ')}.<br>Set aside: ${setAsideText(comparison)}.</p>
${warnings.map((warning) => markup`<p>Warning: ${warning}</p>`)}</section>
${findings.length > 1 && findingsChart(findings)}
${findings.map(findingCard)}
<div class="pair">${pairedChart('By status', a.byStatus, b.byStatus)}${pairedChart('By MIME type', a.byMimeType, b.byMimeType)}</div>
</main></body></html>
`.text;
}

const sideCard = (name: string, { sources, urls, crawlLogs, warcs, software }: SideSummary): Html =>
  markup`<section><h2><span class="key onlyIn${name}"></span>${name}: ${counted(urls, 'URL')}</h2>
<p><code>${sources[0]}</code>${sources.length > 1 && ` and ${sources.length - 1} more`}</p>
<p class="soft">${counted(crawlLogs, 'log')}, ${counted(warcs, 'WARC')}${software && `, by ${software}`}</p></section>`;

/** The numbers always stand beside it, so it is hidden from screen readers. */
function stack(counts: Record<string, number>, percent: number): Html {
  const parts = Object.entries(counts).filter(([, count]) => count > 0);
  const spans = parts.map(([part, count]) => markup`<span class="${part}" style="flex:${count}"></span>`);
  return markup`<div class="stack" aria-hidden="true" style="width:${percent.toFixed(1)}%">${spans}</div>`;
}

function findingsChart(findings: Finding[]): Html {
  const total = ({ urls }: Finding): number => Object.values(urls).reduce((sum, count) => sum + count);
  const rows = findings.map(
    (
      finding,
      index,
    ) => markup`<tr><th style="width:55%"><a href="#finding-${index + 1}">${index + 1}. ${finding.title}</a></th>
<td>${stack(finding.urls, (100 * total(finding)) / total(findings[0]!))}</td><td class="count">${number(total(finding))}</td></tr>`,
  );
  return markup`<section><h2>Findings, by the URLs that they account for</h2><table>${rows}</table></section>`;
}

function findingCard(
  { blame, title, urls, traits, advice, causes, causeCount, examples }: Finding,
  index: number,
): Html {
  const lists = causes.map((cause) => {
    const rows = [...(cause.page ? [['page', cause.page]] : []), ...detailsOf(cause)];
    return markup`<dl>${rows.map(([label, value]) => markup`<dt>${label}</dt><dd><code>${value}</code></dd>`)}
${cause.urls > 1 && markup`<dt>accounts for</dt><dd>${counted(cause.urls, 'URL')}</dd>`}</dl>`;
  });
  const further = `${number(causes.length - CAUSES_OPEN)} more of the ${number(causeCount)} places`;
  return markup`<section class="${blame}" id="finding-${index + 1}"><h2><span class="blame">${BLAMES[blame]}</span>${index + 1}. ${title}</h2>
<p>URLs: ${effectsText(urls)}. ${traits.length > 0 && `All of the links ${traits.join(', ')}.`}</p><p class="soft">${advice}</p>
${lists.slice(0, CAUSES_OPEN)}
${lists.length > CAUSES_OPEN && markup`<details><summary>${further}</summary>${lists.slice(CAUSES_OPEN)}</details>`}
${examples.length > 0 && markup`<details><summary>Examples of URLs on one side only</summary><ul>${examples.map((url) => markup`<li><code>${url}</code></li>`)}</ul></details>`}
</section>`;
}

function pairedChart(title: string, ofA: Record<string, number>, ofB: Record<string, number>): Html {
  const [a, b] = [new Map(Object.entries(ofA)), new Map(Object.entries(ofB))];
  const rows = [...new Set([...a.keys(), ...b.keys()])]
    .map((label) => ({ label, counts: [a.get(label) ?? 0, b.get(label) ?? 0] }))
    .sort((x, y) => Math.max(...y.counts) - Math.max(...x.counts));
  const rest = rows.splice(ROWS_CHARTED);
  const sumOf = (side: number): number => rest.reduce((sum, { counts }) => sum + counts[side]!, 0);
  if (rest.length > 0) rows.push({ label: `${rest.length} more`, counts: [sumOf(0), sumOf(1)] });
  const most = Math.max(...rows.flatMap(({ counts }) => counts));
  const bar = (count: number, side: number): Html =>
    markup`<div class="bar onlyIn${'AB'[side]}" style="width:${count && Math.max(1, (100 * count) / most).toFixed(1)}%"></div>`;
  return markup`<section><h2>${title}</h2><table class="chart"><tr><td></td><td></td><td class="count soft">A</td><td class="count soft">B</td></tr>
${rows.map(({ label, counts }) => markup`<tr><th>${label}</th><td>${counts.map(bar)}</td>${counts.map((count) => markup`<td class="count">${number(count)}</td>`)}</tr>`)}</table></section>`;
}
