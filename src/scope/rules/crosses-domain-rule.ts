import { bean } from '../../container/index.js';
import { type CrawlUri, PredicatedRule } from '../../crawl/index.js';
import { assignmentLevelOf, type Uri } from '../../uri/index.js';
import { factsOf } from '../uri-facts.js';

/** Holds where the last hop led to another registered domain. */
@bean('org.archive.modules.deciderules.HopCrossesAssignmentLevelDomainDecideRule')
export class CrossesDomainRule extends PredicatedRule {
  protected holds({ uri, via }: CrawlUri): boolean {
    return via !== undefined && registeredDomainOf(uri) !== registeredDomainOf(via);
  }
}

function registeredDomainOf(uri: Uri): string {
  // Heritrix quirk: of several SURT-like hosts in one address, the last counts.
  return (factsOf(uri).assignmentLevel ??= assignmentLevelOf(/^.*:\/\/\((.*?)\)/.exec(uri.surt)?.[1] ?? uri.surt));
}
