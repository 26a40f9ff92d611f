import { bean, boolean, pattern, perUri, string } from '../container/index.js';
import { Hop, LinkContext, type CrawlUri } from '../crawl/index.js';
import { parseQuietly } from '../uri/index.js';
import { Extractor, MAX_UNMETERED_OUTLINKS } from './extractor.js';
import { type LinkCollector } from './link-collector.js';

/** Rewrites links that earlier extractors found into further links. */
@bean('org.archive.modules.extractor.ExtractorImpliedURI')
export class ImpliedUriExtractor extends Extractor {
  readonly regex = perUri(pattern, '^(.*)$', 'A link that matches this as a whole implies another.');
  readonly format = perUri(string, '', 'The implied link, with `$1` and so on for the groups.');
  readonly removeTriggerUris = perUri(boolean, false, 'Drops a link once it has implied another.');

  protected override linkLimit(): number {
    return MAX_UNMETERED_OUTLINKS;
  }

  protected extract(uri: CrawlUri, links: LinkCollector): void {
    const regex = this.regex.for(uri);
    const { outlinks } = uri.visit;
    for (const trigger of [...outlinks.all]) {
      if (!regex.matches(trigger.uri.href)) continue;
      // Heritrix quirk: what is replaced is the first match of a search, which may be shorter than the link.
      const implied = parseQuietly(regex.replaceFirst(trigger.uri.href, this.format.for(uri)));
      if (implied === undefined) continue;
      links.add(implied.href, LinkContext.Inferred, Hop.Inferred);
      if (this.removeTriggerUris.for(uri)) outlinks.remove(trigger);
      else links.found++;
    }
  }
}
