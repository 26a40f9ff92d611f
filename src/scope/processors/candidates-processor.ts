import { autowired, bean, boolean, perUri } from '../../container/index.js';
import {
  CandidateChain,
  type CrawlUri,
  Directive,
  Frontier,
  Hop,
  LoggerModule,
  Processor,
  SeedModule,
  SheetManager,
  Status,
  type Step,
} from '../../crawl/index.js';
import { isTopLevelDomain } from '../../uri/index.js';

const MAX_SEED_REDIRECTS = 4;

/** Sends a visit's prerequisite, or its outlinks, through the candidate chain, and passes on those that survive. */
@bean('org.archive.crawler.postprocessor.CandidatesProcessor')
export class CandidatesProcessor extends Processor {
  readonly seedsRedirectNewSeeds = perUri(boolean, true, 'Makes a seed of the target that a seed redirects to.');
  readonly seedsRedirectNewSeedsAllowTLDs = perUri(boolean, true, 'Does so even if its host is a top-level domain.');
  readonly processErrorOutlinks = perUri(boolean, false, 'Follows the links of error pages too.');
  readonly candidateChain = autowired(CandidateChain, 'Runs on every discovered URI.');
  readonly sheetOverlaysManager = autowired(SheetManager, 'Finds the sheets of each.');
  readonly frontier = autowired(Frontier, "Not used: the controller's frontier gets the URIs.", { optional: true });
  readonly seeds = autowired(SeedModule, "Not used: the controller's module gets new seeds.", { optional: true });
  readonly loggerModule = autowired(LoggerModule, 'Not used: it logs nothing.', { optional: true });

  /** Runs the chain on a URI that was found during the visit to `source`. Returns whether it is to be queued. */
  offer(candidate: CrawlUri, source: CrawlUri): boolean {
    candidate.source = source;
    this.sheetOverlaysManager.value.applyTo(candidate);
    if (source.isSeed && this.inheritsSeedStatus(candidate)) candidate.isSeed = true;
    this.candidateChain.value.run(candidate);
    if (candidate.status < 0) return false;
    if (candidate.isSeed) {
      // A new seed is fetched even if it was seen, since its links may only now be in scope.
      candidate.forceFetch = true;
      candidate.directive = Math.min(candidate.directive, Directive.Medium);
      (source.visit.newSeeds ??= []).push(candidate);
    }
    source.visit.accepted.push(candidate);
    return true;
  }

  protected handle(uri: CrawlUri): Step {
    const { prerequisite, outlinks } = uri.visit;
    if (prerequisite !== undefined && uri.status === Status.Deferred) {
      if (!this.offer(prerequisite, uri)) uri.status = Status.PrerequisiteUnschedulable;
    } else if ((uri.status >= 200 && uri.status < 400) || this.processErrorOutlinks.for(uri)) {
      for (const link of outlinks.all) this.offer(link, uri);
    } else {
      outlinks.clear();
    }
  }

  /** Whether a link becomes a seed if its source is one. */
  inheritsSeedStatus(candidate: CrawlUri): boolean {
    return (
      candidate.lastHop === Hop.Redirect &&
      candidate.hopCount <= MAX_SEED_REDIRECTS &&
      this.seedsRedirectNewSeeds.for(candidate) &&
      (this.seedsRedirectNewSeedsAllowTLDs.for(candidate) || !isTopLevelDomain(candidate.uri.host ?? ''))
    );
  }
}
