import { bean, int, perUri } from '../../container/index.js';
import { type CrawlUri, Hop, PredicatedRule } from '../../crawl/index.js';

/** Accepts what a page in scope needs, such as its images and redirects, wherever that lies. */
@bean('org.archive.modules.deciderules.TransclusionDecideRule')
export class TransclusionRule extends PredicatedRule {
  readonly maxTransHops = perUri(int, 2, 'The most hops since the last link, not counting redirects.');
  readonly maxSpeculativeHops = perUri(int, 1, 'The most of those hops that may be guesses.');

  protected holds(uri: CrawlUri): boolean {
    const { hopPath } = uri;
    let counted = 0;
    let guesses = 0;
    let at = hopPath.length;
    for (; at > 0; at--) {
      const hop = hopPath[at - 1];
      if (hop === Hop.Link || hop === Hop.Submit || hop === Hop.Manifest) break;
      if (hop !== Hop.Redirect) counted++;
      if (hop === Hop.Speculative) guesses++;
    }
    return at < hopPath.length && guesses <= this.maxSpeculativeHops.for(uri) && counted <= this.maxTransHops.for(uri);
  }
}
