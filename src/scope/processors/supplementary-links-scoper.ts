import { bean, beanOf, perUri } from '../../container/index.js';
import { AcceptRule, type CrawlUri, DecideRule, type Step } from '../../crawl/index.js';
import { Scoper } from './scoper.js';

/** Removes the outlinks that a further rule does not accept. Like Heritrix's, it neither asks `scope` nor logs. */
@bean('org.archive.crawler.postprocessor.SupplementaryLinksScoper')
export class SupplementaryLinksScoper extends Scoper {
  readonly supplementaryRule = perUri(beanOf(DecideRule), () => new AcceptRule(), 'Decides which links stay.');

  protected handle(uri: CrawlUri): Step {
    const { outlinks, prerequisite } = uri.visit;
    if (prerequisite !== undefined) return;
    const rule = this.supplementaryRule.for(uri);
    const kept = outlinks.all.filter((link) => {
      // The links have no sheets of their own yet, so the page's apply.
      link.overlay = uri.overlay;
      link.source = uri;
      return rule.accepts(link);
    });
    outlinks.clear();
    for (const link of kept) outlinks.add(link);
  }
}
