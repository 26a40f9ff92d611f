import { boolean, listOf, setting, string } from '../../container/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import { RobotsPolicy } from './robots-policy.js';

/** A policy that may follow the rules that are meant for another user agent. */
export abstract class MasqueradingPolicy extends RobotsPolicy {
  readonly candidateUserAgents = setting(listOf(string), [], "The user agents to try after the crawl's own, in order.");
  readonly shouldMasquerade = setting(boolean, true, 'Sends the user agent whose rules were followed.');
  readonly obeyMetaRobotsNofollow = setting(boolean, true, 'Heeds "nofollow" in a robots meta tag.');

  get obeysMetaNofollow(): boolean {
    return this.obeyMetaRobotsNofollow.value;
  }

  protected adopt(uri: CrawlUri, userAgent: string): void {
    if (this.shouldMasquerade.value) uri.userAgent = userAgent;
  }
}
