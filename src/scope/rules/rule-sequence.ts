import { autowired, bean, beanOf, boolean, listOf, perUri, setting, simpleNameOf } from '../../container/index.js';
import {
  type CrawlUri,
  DecideRule,
  type Decision,
  hostKeyOf,
  type LifeCycle,
  LoggerModule,
  type MainContext,
  ServerCache,
  type SideLog,
} from '../../crawl/index.js';
import { DerivedFromList } from '../derived-from-list.js';
import { RuleStep } from './rule-step.js';

/** Asks its rules in order. The last one that has an opinion decides. */
@bean('org.archive.modules.deciderules.DecideRuleSequence')
export class RuleSequence extends DecideRule implements LifeCycle {
  readonly rules = perUri(listOf(beanOf(DecideRule)), null, 'The rules, the strongest last.');
  readonly logToFile = perUri(boolean, false, 'Logs each decision to a file named after this bean. Read at launch.');
  readonly logExtraInfo = setting(boolean, false, 'Adds the hop path, via, seed and host to each line, as JSON.');
  readonly loggerModule = autowired(LoggerModule, 'Writes the log.', { optional: true });
  readonly serverCache = autowired(ServerCache, 'Not used: the host is read from the URI.', { optional: true });
  beanName = '';
  readonly #steps = new DerivedFromList((rules: readonly DecideRule[]) => rules.map((rule) => new RuleStep(rule)));
  #log: SideLog | undefined = undefined;

  startOnMain(_main?: MainContext): void | Promise<void> {
    this.startOnWorker();
  }

  startOnWorker(): void {
    if (this.logToFile.base) this.#log = this.loggerModule.value?.sideLog(this.beanName);
  }

  protected judge(uri: CrawlUri): Decision {
    const rules = this.rules.for(uri);
    const steps = this.#steps.of(rules);
    let decision: Decision = 'NONE';
    let decisive = -1;
    for (let index = 0; index < steps.length; index++) {
      const opinion = steps[index]!.opinion(uri, decision);
      if (opinion === 'NONE') continue;
      decision = opinion;
      decisive = index;
    }
    if (this.#log) {
      const rule = decisive < 0 ? '-' : simpleNameOf(rules[decisive]!);
      const extra = this.logExtraInfo.value ? ` ${extraInfoOf(uri)}` : '';
      this.#log.write(`${decisive} ${rule} ${decision} ${uri.uri.href}${extra}`);
    }
    this.decided?.(uri, decision, decisive);
    return decision;
  }

  /** Hears each decision, with the index of the rule that made it, or -1. */
  protected decided?(uri: CrawlUri, decision: Decision, decisive: number): void;
}

function extraInfoOf({ uri, via, hopPath, sourceTag }: CrawlUri): string {
  return JSON.stringify({ seed: sourceTag, host: hostKeyOf(uri) ?? '-', hopPath, via: via?.href }).replaceAll(
    '</',
    '<\\/',
  );
}
