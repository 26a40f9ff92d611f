import { boolean, enumOf, perUri, setting, string } from '../container/index.js';
import type { CrawlUri } from './crawl-uri.js';

export type Decision = 'ACCEPT' | 'REJECT' | 'NONE';
export const decisionType = enumOf('ACCEPT', 'NONE', 'REJECT');

/** Accepts a URI, rejects it, or has no opinion. Rules run for every link, so they are synchronous. */
export abstract class DecideRule {
  readonly enabled = perUri(boolean, true, 'A rule that is off has no opinion.');
  readonly comment = setting(string, '', 'A note for readers of the config.');

  decide(uri: CrawlUri): Decision {
    return this.enabled.for(uri) ? this.judge(uri) : 'NONE';
  }

  accepts(uri: CrawlUri): boolean {
    return this.decide(uri) === 'ACCEPT';
  }

  /** The one decision other than NONE that the rule can give, if there is only one. A sequence can then skip it. */
  onlyDecision(_uri: CrawlUri): Decision | undefined {
    return undefined;
  }

  protected abstract judge(uri: CrawlUri): Decision;
}

/** Gives its decision where a condition holds. */
export abstract class PredicatedRule extends DecideRule {
  readonly decision = perUri(decisionType, 'ACCEPT', 'The decision where the condition holds.');

  override onlyDecision(uri: CrawlUri): Decision {
    return this.decision.for(uri);
  }

  protected judge(uri: CrawlUri): Decision {
    return this.holds(uri) ? this.decision.for(uri) : 'NONE';
  }

  protected abstract holds(uri: CrawlUri): boolean;
}
