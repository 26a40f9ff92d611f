import { bean, beanOf, listOf, type Overlaid, perUri } from '../../container/index.js';
import type { Uri } from '../../uri/index.js';
import { DerivedFromList } from '../derived-from-list.js';
import { factsOf } from '../uri-facts.js';
import { CanonicalizationRule } from './canonicalization-rule.js';
import { FixupQueryRule } from './fixup-query-rule.js';
import { LowercaseRule } from './lowercase-rule.js';
import { StripColdFusionIdsRule } from './strip-cold-fusion-ids-rule.js';
import { StripNumberedWwwRule } from './strip-numbered-www-rule.js';
import { StripSessionIdsRule } from './strip-session-ids-rule.js';
import { StripUserinfoRule } from './strip-userinfo-rule.js';

const MAX_REMEMBERED_RULES = 30;
const UNREMEMBERED = -1;

const stockRules = () => [
  new LowercaseRule(),
  new StripUserinfoRule(),
  new StripNumberedWwwRule(),
  new StripSessionIdsRule(),
  new StripColdFusionIdsRule(),
  new FixupQueryRule(),
];

/** Gives the form under which a URI counts as seen, by applying rules in order. */
@bean('org.archive.modules.canonicalize.RulesCanonicalizationPolicy')
export class CanonicalizationPolicy {
  readonly rules = perUri(listOf(beanOf(CanonicalizationRule)), stockRules, 'The rules, in the order that they run.');
  // One shape for all rules keeps the check for each link quick.
  readonly #switches = new DerivedFromList((rules: readonly CanonicalizationRule[]) =>
    rules.map(({ enabled, isFixed }) => ({ enabled, isFixed })),
  );

  canonicalize(uri: Uri, subject: Overlaid): string {
    const rules = this.rules.for(subject);
    const enabled = enabledBits(this.#switches.of(rules), subject);
    const facts = factsOf(uri);
    if (enabled === UNREMEMBERED || facts.canonicalRules !== rules || facts.canonicalRulesEnabled !== enabled) {
      let url = uri.href;
      for (const rule of rules) if (rule.enabled.for(subject)) url = rule.apply(url, subject);
      facts.canonical = url;
      facts.canonicalRules = rules;
      facts.canonicalRulesEnabled = enabled;
    }
    return facts.canonical;
  }
}

/** With the list itself, this settles the result. */
function enabledBits(rules: readonly Omit<CanonicalizationRule, 'apply'>[], subject: Overlaid): number {
  if (rules.length > MAX_REMEMBERED_RULES) return UNREMEMBERED;
  let bits = 0;
  for (let index = 0; index < rules.length; index++) {
    const rule = rules[index]!;
    if (!rule.enabled.for(subject)) continue;
    if (!rule.isFixed) return UNREMEMBERED;
    bits |= 1 << index;
  }
  return bits;
}
