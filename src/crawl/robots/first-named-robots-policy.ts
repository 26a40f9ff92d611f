import { bean } from '../../container/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import { MasqueradingPolicy } from './masquerading-policy.js';
import type { RobotsTxt } from './robots-txt.js';

/** Follows the rules of the first user agent that robots.txt names, and else those for `*`. */
@bean('org.archive.modules.net.FirstNamedRobotsPolicy')
export class FirstNamedRobotsPolicy extends MasqueradingPolicy {
  allows(userAgent: string, uri: CrawlUri, robots: RobotsTxt): boolean {
    const standIn = robots.groupNaming(userAgent)
      ? undefined
      : this.candidateUserAgents.value.find((candidate) => robots.groupNaming(candidate));
    if (standIn !== undefined) this.adopt(uri, standIn);
    return robots.groupFor(standIn ?? userAgent).allowsUri(uri.uri);
  }
}
