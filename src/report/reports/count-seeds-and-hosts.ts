import { countOf } from './count-of.js';
import type { ReportSubject } from './crawl-report.js';
import { skipIfHurriedAfter } from './hurry.js';

export async function countSeedsAndHosts({ control, hosts, records }: ReportSubject) {
  let [seeds, seedsCrawled] = [0, 0];
  for await (const { status } of records.seeds.all()) {
    if (status > 0) seedsCrawled++;
    skipIfHurriedAfter(++seeds, control);
  }
  // Heritrix quirk: one is taken off for `dns:`, even where there was no lookup.
  const hostsVisited = (await countOf(hosts.entries(), control)) - 1;
  return { seedsCrawled, seedsUncrawled: seeds - seedsCrawled, hostsVisited };
}
