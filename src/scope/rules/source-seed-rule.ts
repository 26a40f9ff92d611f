import { bean, setOf, setting, string } from '../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../crawl/index.js';

/** Holds for URIs that were reached from certain seeds. It needs `sourceTagSeeds`. */
@bean('org.archive.modules.deciderules.SourceSeedDecideRule')
export class SourceSeedRule extends PredicatedRule {
  readonly sourceSeeds = setting(setOf(string), [], 'The seeds, written exactly as in the seed list.');

  protected holds({ sourceTag }: CrawlUri): boolean {
    return sourceTag !== undefined && this.sourceSeeds.value.has(sourceTag);
  }
}
