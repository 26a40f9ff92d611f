import { bean, boolean, enumOf, listOf, mapped, setting, string } from '../../container/index.js';
import { RobotsPolicy, RobotsTxt, type CrawlUri } from '../../crawl/index.js';

export const HONORING_POLICY = 'org.archive.modules.net.RobotsHonoringPolicy';

/** The one robots policy of Heritrix 3.0.0, which later releases split into a class for each type. */
@bean(HONORING_POLICY)
export class RobotsHonoringPolicy extends RobotsPolicy {
  readonly type = setting(
    enumOf('CLASSIC', 'IGNORE', 'CUSTOM', 'MOST_FAVORED', 'MOST_FAVORED_SET'),
    'CLASSIC',
    'Obey, ignore, obey customRobots, allow what any user agent may fetch, or what any of userAgents may.',
  );
  readonly customRobots = setting(
    mapped(string, (text) => RobotsTxt.parse(text)),
    '',
    'For CUSTOM: the rules, in the form of a robots.txt.',
  );
  readonly userAgents = setting(
    listOf(string),
    [],
    "For MOST_FAVORED_SET: the user agents to try after the crawl's own.",
  );
  readonly masquerade = setting(boolean, false, 'Sends the user agent whose rules were followed.');

  get obeysMetaNofollow(): boolean {
    return this.type.value !== 'IGNORE' && this.type.value !== 'CUSTOM';
  }

  allows(userAgent: string, uri: CrawlUri, robots: RobotsTxt): boolean {
    const type = this.type.value;
    if (type === 'IGNORE') return true;
    const rules = type === 'CUSTOM' ? this.customRobots.value : robots;
    const isAllowed = (agent: string) => rules.groupFor(agent.toLowerCase()).allowsUri(uri.uri);
    if (isAllowed(userAgent)) return true;
    const others =
      type === 'MOST_FAVORED' ? robots.userAgents : type === 'MOST_FAVORED_SET' ? this.userAgents.value : [];
    const standIn = others.find(isAllowed);
    if (standIn !== undefined && this.masquerade.value) uri.userAgent = standIn;
    return standIn !== undefined;
  }
}
