import list from './public-suffixes.json' with { type: 'json' };

const LABEL = /^[-\w\u00c0-\u017f]+$/;
/** No public suffix comes near this many labels. */
const MAX_LABELS = 16;

let rules: Set<string> | undefined;

/**
 * Cuts the host part of a SURT back to the domain that someone registered: `uk,co,example,www,` becomes
 * `uk,co,example,`. Other text is returned as it is. The list is the frozen one of Heritrix: a newer one would move URIs
 * to other queues.
 */
export function assignmentLevelOf(surtHost: string): string {
  rules ??= new Set(['*,', ...list.rules.split(' ')]);
  const labels = surtHost.split(',', MAX_LABELS).slice(0, -1);
  const firstLabels = (count: number) => (count === 0 ? '' : `${labels.slice(0, count).join(',')},`);
  const isLabel = (index: number) => LABEL.test(labels[index] ?? '');
  for (let count = labels.length - 1; count >= 0; count--) {
    if (!isLabel(count)) continue;
    const suffix = firstLabels(count);
    if (rules.has(`${suffix}!${labels[count]},`)) return firstLabels(count + 1);
    if (rules.has(`${suffix}*,`) && isLabel(count + 1)) return firstLabels(count + 2);
    if (rules.has(suffix)) return firstLabels(count + 1);
  }
  return surtHost;
}
