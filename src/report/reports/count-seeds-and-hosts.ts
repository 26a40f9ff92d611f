import { countOf } from './count-of.js';
import type { ReportSubject } from './crawl-report.js';

export async function countSeedsAndHosts({ control, hosts, records }: ReportSubject) {
  let seedsCrawled = 0;
  const seeds = await countOf(records.seeds.all(), control, {
    each({ status }) {
      if (status > 0) seedsCrawled++;
    },
  });
  // Heritrix quirk: one is taken off for `dns:`, even where there was no lookup.
  const hostsVisited = (await countOf(hosts.entries(), control)) - 1;
  return { seedsCrawled, seedsUncrawled: seeds - seedsCrawled, hostsVisited };
}
