import { bean, int, perUri } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { factsOf } from '../uri-facts.js';
import { RejectingRule } from './rejecting-rule.js';

/** Rejects URIs whose path is very deep. */
@bean('org.archive.modules.deciderules.TooManyPathSegmentsDecideRule')
export class TooManyPathSegmentsRule extends RejectingRule {
  readonly maxPathDepth = perUri(int, 20, 'The most slashes that a path may hold.');

  protected holds(uri: CrawlUri): boolean {
    const { path } = uri.uri;
    const facts = factsOf(uri.uri);
    if (facts.slashes < 0) {
      facts.slashes = 0;
      for (let at = path.indexOf('/'); at >= 0; at = path.indexOf('/', at + 1)) facts.slashes++;
    }
    return path !== '' && facts.slashes > this.maxPathDepth.for(uri);
  }
}
