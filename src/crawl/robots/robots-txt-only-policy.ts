import { bean } from '../../container/index.js';
import { ObeyRobotsPolicy } from './obey-robots-policy.js';

/** Follows robots.txt, but not the robots meta tag. */
@bean('org.archive.modules.net.RobotsTxtOnlyPolicy')
export class RobotsTxtOnlyPolicy extends ObeyRobotsPolicy {
  override readonly obeysMetaNofollow = false;
}
