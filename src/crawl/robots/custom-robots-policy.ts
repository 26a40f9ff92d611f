import { bean, boolean, readSource, setting, type ReadSource } from '../../container/index.js';
import type { CrawlUri } from '../crawl-uri.js';
import { RobotsPolicy } from './robots-policy.js';
import { RobotsTxt } from './robots-txt.js';

/** Follows the operator's own robots.txt in place of the site's. */
@bean('org.archive.modules.net.CustomRobotsPolicy')
export class CustomRobotsPolicy extends RobotsPolicy {
  readonly customRobots = setting(readSource, '', 'The rules, in the form of a robots.txt.');
  readonly obeyMetaRobotsNofollow = setting(boolean, true, 'Heeds "nofollow" in a robots meta tag.');
  #parsed: { source: ReadSource; robots: RobotsTxt } | undefined = undefined;

  get obeysMetaNofollow(): boolean {
    return this.obeyMetaRobotsNofollow.value;
  }

  allows(userAgent: string, uri: CrawlUri): boolean {
    const source = this.customRobots.value;
    if (this.#parsed?.source !== source) {
      this.#parsed = { source, robots: RobotsTxt.parse([...source.lines()].join('\n')) };
    }
    return this.#parsed.robots.groupFor(userAgent).allowsUri(uri.uri);
  }
}
