import type { PerUri } from '../../container/index.js';
import { type CrawlUri, DecideRule, type Decision, PredicatedRule } from '../../crawl/index.js';

/**
 * A rule as a sequence runs it. Rules are of many classes, which makes every property read on them slow in V8. Steps all
 * have one shape, and leave a single indirect call for the usual rule.
 */
export class RuleStep {
  readonly #enabled: PerUri<boolean>;
  readonly #decision: PerUri<Decision> | undefined = undefined;
  readonly #holds: ((uri: CrawlUri) => boolean) | undefined = undefined;
  readonly #onlyDecision: ((uri: CrawlUri) => Decision | undefined) | undefined = undefined;
  readonly #judge: (uri: CrawlUri) => Decision;

  constructor(rule: DecideRule) {
    this.#enabled = rule.enabled;
    this.#judge = rule['judge'].bind(rule);
    if (rule instanceof PredicatedRule && rule['judge'] === PredicatedRule.prototype['judge']) {
      this.#decision = rule.decision;
      this.#holds = rule['holds'].bind(rule);
    } else if (rule.onlyDecision !== DecideRule.prototype.onlyDecision) {
      this.#onlyDecision = rule.onlyDecision.bind(rule);
    }
  }

  /** NONE also where the rule could only repeat the decision so far. It is then not asked. */
  opinion(uri: CrawlUri, soFar: Decision): Decision {
    if (!this.#enabled.for(uri)) return 'NONE';
    if (this.#holds === undefined) return this.#onlyDecision?.(uri) === soFar ? 'NONE' : this.#judge(uri);
    const decision = this.#decision!.for(uri);
    return decision !== soFar && this.#holds(uri) ? decision : 'NONE';
  }
}
