import { perUri } from '../../container/index.js';
import { decisionType, PredicatedRule } from '../../crawl/index.js';

/** A rule whose decision is REJECT unless the config gives another. */
export abstract class RejectingRule extends PredicatedRule {
  override readonly decision = perUri(decisionType, 'REJECT', 'The decision where the condition holds.');
}
