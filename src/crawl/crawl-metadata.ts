import {
  autowiredAll,
  bean,
  beanOf,
  didYouMean,
  mapOf,
  optional,
  perUri,
  setting,
  string,
  type Report,
} from '../container/index.js';
import type { CrawlUri } from './crawl-uri.js';
import type { LifeCycle } from './life-cycle.js';
import { IgnoreRobotsPolicy, ObeyRobotsPolicy, RobotsPolicy, RobotsTxtOnlyPolicy } from './robots/index.js';
import { USER_AGENT_VERSION } from './software.js';

const STANDARD_POLICIES = new Map<string, RobotsPolicy>([
  ['obey', new ObeyRobotsPolicy()],
  ['classic', new ObeyRobotsPolicy()],
  ['ignore', new IgnoreRobotsPolicy()],
  ['robotsTxtOnly', new RobotsTxtOnlyPolicy()],
]);

const CONTACT_MARK = '@OPERATOR_CONTACT_URL@';

/** Says who is crawling and why, to sites and in the archive. */
@bean('org.archive.modules.CrawlMetadata')
export class CrawlMetadata implements LifeCycle {
  static readonly ignoresLazyInit = true;
  readonly jobName = setting(optional(string), null, 'The name of the crawl.');
  readonly description = setting(string, '', 'What the crawl is for.');
  readonly operator = setting(string, '', 'Who runs the crawl.');
  readonly organization = setting(string, '', 'The organization behind the crawl.');
  readonly audience = setting(string, '', 'Who the crawl is for.');
  readonly operatorContactUrl = perUri(
    string,
    'ENTER-A-CONTACT-HTTP-URL-FOR-CRAWL-OPERATOR',
    'A page where site owners can learn about the crawl and reach you.',
  );
  readonly operatorFrom = perUri(string, '', 'An e-mail address for the From header.');
  readonly userAgentTemplate = perUri(
    string,
    'Mozilla/5.0 (compatible; heritrix/@VERSION@ +@OPERATOR_CONTACT_URL@)',
    'The User-Agent header. It must hold @OPERATOR_CONTACT_URL@.',
  );
  readonly robotsPolicyName = perUri(
    string,
    'obey',
    'How robots.txt is treated: obey, robotsTxtOnly, ignore, or the name of a policy of your own.',
    { check: (name) => this.#checkPolicyName(name) },
  );
  readonly availableRobotsPolicies = setting(
    mapOf(beanOf(RobotsPolicy)),
    {},
    'Policies of your own, by name. A standard name keeps its meaning.',
  );
  readonly declaredRobotsPolicies = autowiredAll(
    RobotsPolicy,
    'The policies that go by their bean names, unless availableRobotsPolicies is set.',
  );
  /** Names that were given before the policies were wired; undefined afterwards. */
  #uncheckedNames: Set<string> | undefined = new Set();
  #lastAgent = { template: '', contact: '', text: '' };

  validate(report: Report): void {
    const names = this.#uncheckedNames ?? [];
    this.#uncheckedNames = undefined;
    for (const name of names) {
      const fault = this.#checkPolicyName(name);
      if (fault !== undefined) report(fault, 'robotsPolicyName');
    }
  }

  checkBeforeLaunch(report: Report): void {
    if (!/^https?:\/\/.*$/.test(this.operatorContactUrl.base)) {
      report(
        `the crawl needs a contact URL: set operatorContactUrl, now ${JSON.stringify(this.operatorContactUrl.base)}, to an http:// or https:// page that tells site owners who is crawling`,
        'operatorContactUrl',
      );
    }
    const template = this.userAgentTemplate.base;
    if (!template.includes(CONTACT_MARK) || /[\r\n]/.test(template)) {
      report(`the user agent must be one line that holds ${CONTACT_MARK}`, 'userAgentTemplate');
    }
    if (!/^(?:\s*|\S+@[-\w]+\.[-\w.]+)$/.test(this.operatorFrom.base)) {
      report(`${JSON.stringify(this.operatorFrom.base)} is not an e-mail address`, 'operatorFrom');
    }
  }

  /** Heritrix quirk: reports call a job without a name `null`, but leave a blank name blank. */
  get reportedName(): string {
    const { raw, value } = this.jobName;
    return value ?? (typeof raw === 'string' ? raw : 'null');
  }

  /** The User-Agent header: the crawl's own, unless the robots policy or a script has chosen another. */
  userAgentFor(uri: Pick<CrawlUri, 'overlay'> & Partial<CrawlUri>): string {
    return uri.userAgent ?? this.ownUserAgent(uri);
  }

  ownUserAgent(uri: Pick<CrawlUri, 'overlay'>): string {
    const template = this.userAgentTemplate.for(uri);
    const contact = this.operatorContactUrl.for(uri);
    if (template !== this.#lastAgent.template || contact !== this.#lastAgent.contact) {
      const text = template.replace(CONTACT_MARK, () => contact).replace('@VERSION@', USER_AGENT_VERSION);
      this.#lastAgent = { template, contact, text };
    }
    return this.#lastAgent.text;
  }

  robotsPolicyFor(uri: Pick<CrawlUri, 'overlay'>): RobotsPolicy {
    const name = this.robotsPolicyName.for(uri);
    const policy = STANDARD_POLICIES.get(name) ?? this.#ownPolicies().get(name);
    if (!policy) throw new Error(this.#unknownPolicy(name));
    return policy;
  }

  /** Whether the URI's robots policy heeds `<meta name="robots" content="nofollow">`. */
  obeysMetaNofollow(uri: CrawlUri): boolean {
    return this.robotsPolicyFor(uri).obeysMetaNofollow;
  }

  #ownPolicies(): ReadonlyMap<string, RobotsPolicy> {
    const listed = this.availableRobotsPolicies;
    if (listed.isSet) return listed.value;
    return new Map([...this.declaredRobotsPolicies.value.map((one) => [one.beanName, one] as const), ...listed.value]);
  }

  #checkPolicyName(name: string): string | undefined {
    if (STANDARD_POLICIES.has(name)) return undefined;
    if (!this.#uncheckedNames) return this.#ownPolicies().has(name) ? undefined : this.#unknownPolicy(name);
    this.#uncheckedNames.add(name);
    return undefined;
  }

  #unknownPolicy(name: string): string {
    const known = [...STANDARD_POLICIES.keys(), ...this.#ownPolicies().keys()];
    return `${JSON.stringify(name)} is not a robots policy. ${didYouMean(name, known) ?? `Use one of ${known.join(', ')}.`}`;
  }
}
