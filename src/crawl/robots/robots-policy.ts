import type { CrawlUri } from '../crawl-uri.js';
import type { RobotsTxt } from './robots-txt.js';

/** Decides how far a site's wishes are followed. A top-level bean is available under its own name. */
export abstract class RobotsPolicy {
  beanName = '';

  /** Whether `<meta name="robots" content="nofollow">` is heeded. */
  abstract readonly obeysMetaNofollow: boolean;

  abstract allows(userAgent: string, uri: CrawlUri, robots: RobotsTxt): boolean;
}
