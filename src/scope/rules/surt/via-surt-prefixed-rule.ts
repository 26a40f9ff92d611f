import { bean, listOf, mapped, setting, string } from '../../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../../crawl/index.js';
import { javaTrim } from '../../../java/index.js';
import { directivePrefix, SurtPrefixSet } from '../../../uri/index.js';

const prefixSet = mapped(listOf(string), (entries) => {
  const prefixes = new SurtPrefixSet();
  for (const entry of entries.map(javaTrim)) {
    if (entry !== '') prefixes.add(directivePrefix(entry));
  }
  return prefixes;
});

/** Holds for URIs that were found on a page under certain SURT prefixes. */
@bean('org.archive.modules.deciderules.ViaSurtPrefixedDecideRule')
export class ViaSurtPrefixedRule extends PredicatedRule {
  readonly surtPrefixes = setting(prefixSet, [], 'SURT prefixes, or addresses that imply them.');

  protected holds({ via }: CrawlUri): boolean {
    return via !== undefined && this.surtPrefixes.value.containsPrefixOf(via.scopeSurt);
  }
}
