import { bean, boolean, listOf, long, pattern, perUri, setting } from '../../../container/index.js';
import {
  type CrawlUri,
  type LifeCycle,
  type MainContext,
  PredicatedRule,
  type WorkerContext,
} from '../../../crawl/index.js';
import { candidatesAmong, type JavaPattern } from '../../../java/index.js';

/** Holds where any, or each, of several regular expressions matches the whole URI. An empty list never holds. */
@bean('org.archive.modules.deciderules.MatchesListRegexDecideRule')
export class MatchesListRegexRule extends PredicatedRule implements LifeCycle {
  readonly regexList = perUri(listOf(pattern), [], 'The regular expressions.');
  readonly listLogicalOr = perUri(boolean, true, 'Whether one match is enough. If not, all must match.');
  readonly timeoutPerRegexSeconds = setting(long, 0, 'A match that takes longer counts as none; 0 is no limit.');
  #context: Pick<WorkerContext, 'log'> | undefined = undefined;

  startOnMain(main: MainContext): void {
    this.#context = main;
  }

  startOnWorker(worker: WorkerContext): void {
    this.#context = worker;
  }

  protected holds(uri: CrawlUri): boolean {
    const patterns = this.regexList.for(uri);
    if (patterns.length === 0) return false;
    const oneIsEnough = this.listLogicalOr.for(uri);
    const { href } = uri.uri;
    const candidates = candidatesAmong(patterns, href);
    if (!oneIsEnough && candidates.length < patterns.length) return false;
    for (const each of candidates) {
      if (this.#matches(each, href) === oneIsEnough) return oneIsEnough;
    }
    return !oneIsEnough;
  }

  #matches(regex: JavaPattern, href: string): boolean {
    const seconds = this.timeoutPerRegexSeconds.value;
    if (seconds <= 0) return regex.matches(href);
    const matched = regex.matchesWithin(seconds, href);
    if (matched === undefined) {
      this.#context?.log('WARNING', `The pattern ${regex.source} took more than ${seconds} s on ${href}`);
    }
    return matched ?? false;
  }
}
