import { autowired, autowiredAll, bean, boolean, int, perUri, type Report } from '../../container/index.js';
import {
  countTransclusionHops,
  type CrawlUri,
  DecideRule,
  Directive,
  Hop,
  type LifeCycle,
  LoggerModule,
  type Step,
  UriPreparer,
} from '../../crawl/index.js';
import { CanonicalizationPolicy } from '../canonical/canonicalization-policy.js';
import { CostPolicy } from '../cost/cost-policy.js';
import { UnitCostPolicy } from '../cost/unit-cost-policy.js';
import { CostPrecedencePolicy } from '../precedence/cost-precedence-policy.js';
import { UriPrecedencePolicy } from '../precedence/uri-precedence-policy.js';
import { QueuePolicy } from '../queues/queue-policy.js';
import { SurtQueuePolicy } from '../queues/surt-queue-policy.js';
import { PolicySetting } from './policy-setting.js';

/** Works out what the frontier needs to know of a URI: its seen-set key, its queue, and its place and cost there. */
@bean('org.archive.crawler.prefetch.FrontierPreparer')
export class FrontierPreparer extends UriPreparer implements LifeCycle {
  readonly preferenceDepthHops = perUri(
    int,
    -1,
    'URIs fewer than this many hops from a seed go first; 0 is all of them, -1 none.',
  );
  readonly preferenceEmbedHops = perUri(int, 1, 'Embeds up to this many hops from a page go before links.');
  readonly canonicalizationPolicy = autowired(CanonicalizationPolicy, 'Gives the form under which a URI is seen.', {
    otherwise: () => new CanonicalizationPolicy(),
  });
  readonly queuePolicies = autowiredAll(QueuePolicy, 'The candidates for `queueAssignmentPolicy`.');
  readonly costPolicies = autowiredAll(CostPolicy, 'The candidates for `costAssignmentPolicy`.');
  readonly precedencePolicies = autowiredAll(UriPrecedencePolicy, 'The candidates for `uriPrecedencePolicy`.');
  readonly queueAssignmentPolicy = new PolicySetting<QueuePolicy>(
    QueuePolicy,
    this.queuePolicies,
    () => new SurtQueuePolicy(),
    'Names the queue.',
  );
  readonly costAssignmentPolicy = new PolicySetting<CostPolicy>(
    CostPolicy,
    this.costPolicies,
    () => new UnitCostPolicy(),
    'Sets the cost.',
  );
  readonly uriPrecedencePolicy = new PolicySetting<UriPrecedencePolicy>(
    UriPrecedencePolicy,
    this.precedencePolicies,
    () => new CostPrecedencePolicy(),
    'Sets the precedence.',
  );
  readonly scope = autowired(DecideRule, 'Not used: the preparer decides nothing.', { optional: true });
  readonly logToFile = perUri(boolean, false, 'Creates a log named after this bean. As in Heritrix, it stays empty.');
  readonly loggerModule = autowired(LoggerModule, 'Creates the log.', { optional: true });

  checkBeforeLaunch(report: Report): void {
    for (const name of ['queueAssignmentPolicy', 'costAssignmentPolicy', 'uriPrecedencePolicy'] as const) {
      if (this[name].isAmbiguous) report(`several beans could be its ${name}: choose one with <property ref="…">`);
    }
  }

  startOnMain(): void {
    if (this.logToFile.base) this.loggerModule.value?.sideLog(this.beanName);
  }

  prepare(uri: CrawlUri): void {
    uri.directive = this.#directiveOf(uri);
    uri.canonical = this.canonicalizationPolicy.value.canonicalize(uri.uri, uri);
    if (this.#redirectsToOwnVariant(uri)) uri.forceFetch = true;
    uri.queueKey = this.queueKeyOf(uri);
    if (uri.cost < 0) uri.cost = this.costAssignmentPolicy.for(uri).costOf(uri);
    uri.precedence = this.uriPrecedencePolicy.for(uri).precedenceOf(uri);
  }

  queueKeyOf(uri: CrawlUri): string {
    return this.queueAssignmentPolicy.for(uri).queueKeyOf(uri);
  }

  protected handle(uri: CrawlUri): Step {
    this.prepare(uri);
  }

  #directiveOf(uri: CrawlUri): number {
    const { lastHop, hopPath, directive } = uri;
    const depth = this.preferenceDepthHops.for(uri);
    if (lastHop === Hop.Redirect) return depth >= 0 ? Directive.High : Directive.Medium;
    if (depth === 0 || hopPath.length < depth) return Directive.High;
    if (lastHop === Hop.Link || directive !== Directive.Normal) return directive;
    const embedHops = countTransclusionHops(hopPath);
    return embedHops > 0 && embedHops <= this.preferenceEmbedHops.for(uri) ? Directive.Medium : directive;
  }

  /** Such a target, like `/A` for `/a`, would count as seen although nobody has its content. */
  #redirectsToOwnVariant(uri: CrawlUri): boolean {
    if (uri.lastHop !== Hop.Redirect || uri.via === undefined || uri.via.equals(uri.uri)) return false;
    return this.canonicalizationPolicy.value.canonicalize(uri.via, uri) === uri.canonical;
  }
}
