import { bean, int, perUri } from '../../container/index.js';
import { type CrawlUri, DecideRule, type Decision } from '../../crawl/index.js';
import { factsOf } from '../uri-facts.js';

/** Rejects URIs in which the same segments follow each other again and again, as in `/a/b/a/b/a/b/`. */
@bean('org.archive.modules.deciderules.PathologicalPathDecideRule')
export class PathologicalPathRule extends DecideRule {
  readonly maxRepetitions = perUri(int, 2, 'How often the same segments may stand in a row.', { min: 1 });

  protected judge(uri: CrawlUri): Decision {
    const limit = this.maxRepetitions.for(uri);
    const facts = factsOf(uri.uri);
    if (facts.repetitionLimit !== limit) {
      facts.repetitionLimit = limit;
      facts.repeatsTooOften = repeatsMoreThan(limit, uri.uri.href);
    }
    return facts.repeatsTooOften ? 'REJECT' : 'NONE';
  }
}

/** Reused between calls: where the slashes of the current address are. */
const slashes: number[] = [];

/** Heritrix quirk: all that lies between two slashes is a segment, also the host and parts of the query. */
function repeatsMoreThan(limit: number, href: string): boolean {
  let segments = -1;
  for (let at = href.indexOf('/'); at >= 0; at = href.indexOf('/', at + 1)) slashes[++segments] = at;
  for (let period = 1; period * (limit + 1) <= segments; period++) {
    let run = 0;
    for (let segment = period; segment < segments; segment++) {
      run = areEqualSegments(href, segment - period, segment) ? run + 1 : 0;
      if (run === period * limit) return true;
    }
  }
  return false;
}

function areEqualSegments(href: string, first: number, second: number): boolean {
  const firstStart = slashes[first]!;
  const secondStart = slashes[second]!;
  const length = slashes[first + 1]! - firstStart;
  if (slashes[second + 1]! - secondStart !== length) return false;
  for (let offset = 1; offset < length; offset++) {
    if (href.charCodeAt(firstStart + offset) !== href.charCodeAt(secondStart + offset)) return false;
  }
  return true;
}
