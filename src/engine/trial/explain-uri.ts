import { simpleNameOf, type Origin } from '../../container/index.js';
import { Status, type CrawlUri, type Decision, type DecideRule } from '../../crawl/index.js';
import { DispositionProcessor, type DiskFrontier } from '../../frontier/index.js';
import { CandidateScoper, RuleSequence } from '../../scope/index.js';
import { LiveChanges } from '../live/live-changes.js';
import type { Job } from '../load-job.js';

export interface RuleVerdict extends Origin {
  /** Its path, as `--set` takes it. */
  bean: string;
  className: string;
  decision: Decision;
  /** It is the last in its sequence to have changed the decision. */
  isDecisive: boolean;
  rules?: RuleVerdict[];
}

/** What a job would do with a URI. */
export interface Judgement {
  inScope: boolean;
  scope: RuleVerdict;
  /** The strongest last. */
  sheets: (Origin & { name: string; settings: string[] })[];
  canonical: string;
  queue: string;
  precedence: number;
  /** By the names of the settings. */
  politeness: Record<string, string | number>;
}

export const scopeOf = ({ container, frontier }: Job): DecideRule =>
  container.ofType(CandidateScoper)[0]?.scope.value ?? (frontier as DiskFrontier).scope.value;

/** For a job whose dry run has started. */
export function judge(job: Job, uri: CrawlUri): Judgement {
  const { container } = job;
  const frontier = job.frontier as DiskFrontier;
  job.sheets.applyTo(uri);
  const scope = verdictOf(job, scopeOf(job), uri);
  frontier.frontierPreparer.value.prepare(uri);
  const sheets = (uri.overlay?.sheetNames ?? []).map((name) => {
    const sheet = container.ofType(LiveChanges)[0]!.objects.sheets.byName.get(name)!;
    return { name, ...container.originOf(sheet), settings: [...sheet.map.value.keys()] };
  });
  return {
    inScope: scope.decision === 'ACCEPT',
    scope,
    sheets,
    canonical: uri.canonical,
    queue: uri.queueKey,
    precedence: uri.precedence,
    politeness: politenessOf(job, frontier, uri),
  };
}

function verdictOf(job: Job, rule: DecideRule, uri: CrawlUri): RuleVerdict {
  uri.status = Status.Unattempted;
  const verdict: RuleVerdict = {
    bean: job.container.labelOf(rule),
    className: simpleNameOf(rule),
    ...job.container.originOf(rule),
    decision: rule.decide(uri),
    isDecisive: false,
  };
  if (!(rule instanceof RuleSequence) || !rule.enabled.for(uri)) return verdict;
  const rules = rule.rules.for(uri).map((inner) => verdictOf(job, inner, uri));
  let decisive: RuleVerdict | undefined;
  for (const inner of rules) if (inner.decision !== 'NONE' && inner.decision !== decisive?.decision) decisive = inner;
  // A first rule that rejects everything says less than a later one that rejects this URI in particular.
  if (decisive === rules[0]) decisive = rules.findLast(({ decision }) => decision !== 'NONE');
  if (decisive) decisive.isDecisive = true;
  return { ...verdict, rules };
}

function politenessOf({ container, controller }: Job, frontier: DiskFrontier, uri: CrawlUri): Judgement['politeness'] {
  const [disposition] = container.ofType(DispositionProcessor);
  const delays = ['delayFactor', 'minDelayMs', 'maxDelayMs', 'respectCrawlDelayUpToSeconds'] as const;
  return {
    robotsPolicyName: controller.metadata.value.robotsPolicyName.for(uri),
    ...Object.fromEntries(
      disposition ? delays.map((name) => [name, Number(disposition[name].for(uri).toPrecision(7))]) : [],
    ),
    maxRetries: frontier.maxRetries.for(uri),
    retryDelaySeconds: frontier.retryDelaySeconds.for(uri),
    queueTotalBudget: frontier.queueTotalBudget.for(uri),
  };
}
