import { bean } from '../../container/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import { RobotsPolicy } from './robots-policy.js';
import type { RobotsTxt } from './robots-txt.js';

/** Follows robots.txt and the robots meta tag. */
@bean('org.archive.modules.net.ObeyRobotsPolicy')
export class ObeyRobotsPolicy extends RobotsPolicy {
  readonly obeysMetaNofollow: boolean = true;

  allows(userAgent: string, uri: CrawlUri, robots: RobotsTxt): boolean {
    return robots.groupFor(userAgent).allowsUri(uri.uri);
  }
}
