import { bean } from '../../container/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import { MasqueradingPolicy } from './masquerading-policy.js';
import type { RobotsTxt } from './robots-txt.js';

/** Allows whatever robots.txt allows to any of the user agents. */
@bean('org.archive.modules.net.MostFavoredRobotsPolicy')
export class MostFavoredRobotsPolicy extends MasqueradingPolicy {
  allows(userAgent: string, uri: CrawlUri, robots: RobotsTxt): boolean {
    const isAllowed = (agent: string) => robots.groupFor(agent).allowsUri(uri.uri);
    if (isAllowed(userAgent)) return true;
    const standIn = this.candidateUserAgents.value.find(isAllowed);
    if (standIn !== undefined) this.adopt(uri, standIn);
    return standIn !== undefined;
  }
}
