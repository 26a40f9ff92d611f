import { bean } from '../../container/index.js';
import { RobotsPolicy } from './robots-policy.js';

/** Allows everything. robots.txt is still fetched, and its Crawl-delay still counts. */
@bean('org.archive.modules.net.IgnoreRobotsPolicy')
export class IgnoreRobotsPolicy extends RobotsPolicy {
  readonly obeysMetaNofollow = false;

  allows(): boolean {
    return true;
  }
}
