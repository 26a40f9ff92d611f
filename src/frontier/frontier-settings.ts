import { autowired, beanOf, boolean, ignored, int, lazy, long, perUri, setting } from '../container/index.js';
import {
  CrawlController,
  DecideRule,
  Frontier,
  LoggerModule,
  SeedModule,
  ServerCache,
  SheetManager,
  StateModule,
  UriPreparer,
} from '../crawl/index.js';
import { BaseQueuePrecedence } from './precedence/base-queue-precedence.js';
import { SeenSet } from './seen-set.js';

/** What a job can set on the frontier. */
export abstract class FrontierSettings extends Frontier {
  readonly queueTotalBudget = perUri(long, -1, 'What a queue may spend before it is retired; -1 is no limit.');
  readonly balanceReplenishAmount = perUri(int, 3000, 'What a queue may spend in one turn before others get theirs.');
  readonly errorPenaltyAmount = perUri(int, 100, 'What a failed URI costs its queue on top of its own cost.');
  readonly maxRetries = perUri(int, 30, 'The most attempts for one URI. Waiting for DNS or robots.txt counts as one.');
  readonly retryDelaySeconds = perUri(int, 900, 'How long a queue rests after a connection or DNS fault.');
  readonly precedenceFloor = setting(int, 255, 'Queues with this precedence or a higher number are not crawled.');
  readonly queuePrecedencePolicy = perUri(
    beanOf(BaseQueuePrecedence),
    () => new BaseQueuePrecedence(),
    'Ranks the queues.',
  );
  readonly recoveryLogEnabled = perUri(boolean, true, 'Writes frontier.recover.gz.');
  readonly dumpPendingAtClose = setting(
    boolean,
    false,
    'Lists the URIs still queued in crawl.log when the crawl ends.',
  );
  readonly largestQueuesCount = setting(int, 20, 'How many of the longest queues the frontier report shows.');
  readonly maxQueuesPerReportCategory = setting(int, 2000, 'How many queues of each state the frontier report shows.');
  readonly snoozeLongMs = ignored(long, 300_000, 'Heritrix 3 never reads it either.');

  readonly uriUniqFilter = autowired(SeenSet, 'Remembers which URIs were queued.');
  readonly frontierPreparer = autowired(UriPreparer, 'Prepares URIs that did not come through the candidate chain.');
  readonly sheetOverlaysManager = autowired(SheetManager, 'Finds the sheets for a URI.');
  readonly serverCache = autowired(ServerCache, 'Keeps the tallies of hosts and servers.');
  readonly scope = autowired(DecideRule, 'Checks imported URIs on request.');
  readonly seeds = autowired(SeedModule, 'The source of seeds.');
  readonly loggerModule = autowired(LoggerModule, 'Names the folder for the recovery log.');
  readonly bdbModule = autowired(StateModule, 'Names the folder for the launch state.');
  readonly crawlController = autowired(
    lazy(() => CrawlController),
    'The crawl that it belongs to.',
  );
}
