import { settingsOf, type Problem } from '../container/index.js';
import { ScraperProcessor } from '../datascraper/index.js';
import { CheckpointService, RecoveryCheckpoint, type Job } from '../engine/index.js';
import { HistoryProcessor, StoredContentDigestHistory } from '../recrawl/index.js';
import { PersistLoadProcessor } from '../recrawl/persist-load-processor.js';
import { SourceQuotaEnforcer } from '../report/limits/source-quota-enforcer.js';
import { BucketQueuePolicy } from '../scope/queues/bucket-queue-policy.js';
import { IpQueuePolicy } from '../scope/queues/ip-queue-policy.js';
import { WarcLimitEnforcer } from '../write/warc-limit-enforcer.js';

type Verdict = [isConcerned: (bean: object) => boolean, message: string];

export const dumpsPending = (bean: object): boolean => settingsOf(bean).get('dumpPendingAtClose')?.peek() === true;

const REFUSED: Verdict[] = [
  [
    (bean) => bean instanceof IpQueuePolicy || bean instanceof BucketQueuePolicy,
    'its queues go by IP address, and a cluster shares out hosts by their names',
  ],
  [
    (bean) => bean instanceof SourceQuotaEnforcer,
    "a seed's URIs are spread over all nodes, and no node counts them all",
  ],
  [(bean) => bean instanceof ScraperProcessor, 'its tasks are kept by the node that made them'],
  [(bean) => bean instanceof RecoveryCheckpoint, 'a node starts from what Kafka holds, never from a checkpoint'],
];

const CHANGED: Verdict[] = [
  [
    (bean) => bean instanceof WarcLimitEnforcer,
    "counts each node's WARCs apart, and the first node to reach a limit ends the crawl. CrawlLimitEnforcer counts the whole",
  ],
  [
    (bean) => Number(settingsOf(bean).get('maxTotalBytesToWrite')?.peek()) > 0,
    'applies maxTotalBytesToWrite to each node apart. CrawlLimitEnforcer counts the whole crawl',
  ],
  [
    (bean) =>
      bean instanceof StoredContentDigestHistory ||
      bean instanceof PersistLoadProcessor ||
      (bean instanceof HistoryProcessor && bean.enabled.base),
    "knows only this node's history, so what another node has captured is stored again",
  ],
  [
    dumpsPending,
    "covers with dumpPendingAtClose only what this node has read of its partitions at the end. The links of the crawl's last visits may be missing, and so may all queues of a node that is down then",
  ],
  [
    (bean) =>
      bean instanceof CheckpointService &&
      (bean.checkpointIntervalMinutes.value > 0 || bean.checkpointOnShutdown.value),
    'saves no checkpoints, since the crawl is kept in Kafka',
  ],
];

function concerned({ container }: Job, verdicts: Verdict[]): { bean: object; message: string }[] {
  return verdicts.flatMap(([isConcerned, message]) =>
    container.beans.filter(isConcerned).map((bean) => ({ bean, message })),
  );
}

/** The beans whose meaning cannot hold across a cluster. */
export function clusterProblems(job: Job): Problem[] {
  return concerned(job, REFUSED).map(({ bean, message }) => ({
    ...job.container.originOf(bean),
    bean: job.container.labelOf(bean),
    message: `it cannot work in a cluster: ${message}`,
    remedy: 'Remove the bean, or run the job on one machine.',
  }));
}

/** What means less in a cluster than on one machine. */
export function clusterWarnings(job: Job): string[] {
  return concerned(job, CHANGED).map(({ bean, message }) => `In a cluster, ${job.container.labelOf(bean)} ${message}.`);
}
