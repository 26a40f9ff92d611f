import { beanOf, boolean, classNameOf, perUri } from '../container/index.js';
import { AcceptRule } from './accept-rule.js';
import type { CrawlUri } from './crawl-uri.js';
import { DecideRule } from './decide-rule.js';
import { Counter } from './ports.js';

/** Nothing goes on to the next processor; `finish` skips the rest of the chain. */
export type Step = void | 'finish' | { jumpTo: string };

/** One stage of a chain. It runs on the workers; a processor of the candidate chain must be synchronous. */
export abstract class Processor {
  readonly enabled = perUri(boolean, true, 'A processor that is off is skipped.');
  readonly shouldProcessRule = perUri(
    beanOf(DecideRule),
    () => new AcceptRule(),
    'URIs that this rule rejects skip the processor.',
  );
  readonly urisProcessed = new Counter();
  /** It only gives a URI what its visit will need. A queue stores none of that, so the candidate chain puts it off. */
  readonly preparesVisit: boolean = false;
  /** It works on a URI whose turn has come, so the candidate chain refuses it. */
  readonly needsTurn: boolean = false;
  beanName = '';

  process(uri: CrawlUri): Step | Promise<Step> {
    if (!this.enabled.for(uri)) return;
    if (this.shouldProcessRule.for(uri).decide(uri) === 'REJECT') return this.skipped(uri);
    if (!this.appliesTo(uri)) return;
    this.urisProcessed.add();
    return this.handle(uri);
  }

  /** Its paragraph in the processors report. Called on main. */
  report(): string {
    return `Processor: ${classNameOf(this)}\n`;
  }

  protected appliesTo(_uri: CrawlUri): boolean {
    return true;
  }

  protected abstract handle(uri: CrawlUri): Step | Promise<Step>;

  /** Called in place of `handle` when `shouldProcessRule` rejects the URI. */
  protected skipped(_uri: CrawlUri): void {}
}
