import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { CostPolicy } from './cost-policy.js';

const CALENDAR_SIGNS = /calendar|calendrier|viewcal|year|yr=|month|day|jour|date|event|\D(?:19|20)\d\d\D/i;

/** A URI costs 1, or 2 if it looks like a page of a calendar. */
@bean('org.archive.crawler.frontier.AntiCalendarCostAssignmentPolicy')
export class AntiCalendarCostPolicy extends CostPolicy {
  costOf({ uri }: CrawlUri): number {
    return CALENDAR_SIGNS.test(uri.href) ? 2 : 1;
  }
}
