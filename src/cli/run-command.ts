import { Option, type Command } from 'commander';
import type { StartOptions } from '../engine/index.js';
import {
  asCrawlName,
  clusterOption,
  crawlName,
  kafkaAccessOf,
  wholeNumber,
  withKafkaFlags,
  type KafkaFlags,
} from './cluster-flags.js';
import { UsageError } from './exit-code.js';
import { followLaunch } from './follow-launch.js';
import { loadJobFor, withJobOptions, type JobFlags } from './job-options.js';

const DEFAULT_SESSION_SECONDS = 30;

interface RunFlags extends JobFlags, StartOptions, KafkaFlags {
  clusterName?: string;
  clusterPartitions?: number;
  clusterReplicas?: number;
  clusterSession?: number;
}

export function addRunCommand(program: Command): void {
  const command = withJobOptions(program.command('run'))
    .description('crawl a job, or continue its unfinished launch')
    .option('--fresh', 'start a new launch even if the last one is unfinished')
    .addOption(
      new Option('--checkpoint <name>', 'start a new launch from a checkpoint, or from "latest"').conflicts('fresh'),
    )
    .optionsGroup('Several machines:')
    .addOption(clusterOption('be one node of a crawl that these Kafka brokers hold').conflicts('checkpoint'))
    .option('--cluster-name <name>', "the crawl's name (default: metadata.jobName)", crawlName)
    .option(
      '--cluster-partitions <n>',
      'for a new crawl: the most nodes that can share it (default: 48)',
      wholeNumber(1, 4096),
    )
    .option(
      '--cluster-replicas <n>',
      "for a new crawl: how many brokers keep each record (default: the brokers')",
      wholeNumber(1, 99),
    )
    .option(
      '--cluster-session <seconds>',
      `the silence after which this node counts as lost (default: ${DEFAULT_SESSION_SECONDS})`,
      wholeNumber(2, 1800),
    );
  withKafkaFlags(command).action(async (location: string, flags: RunFlags) => {
    if (flags.cluster !== undefined) return runNode(location, flags);
    const stray = command.options.find(
      (option) => /^--(cluster|kafka)-/.test(option.flags) && option.attributeName() in flags,
    );
    if (stray) throw new UsageError(`${stray.long} has a meaning only with --cluster.`);
    await followLaunch(await loadJobFor(location, flags), flags);
  });
}

async function runNode(location: string, flags: RunFlags): Promise<void> {
  const access = kafkaAccessOf(flags);
  const job = await loadJobFor(location, flags);
  const crawl = flags.clusterName ?? asCrawlName(job.controller.metadata.value.jobName.value ?? '');
  if (crawl === '') throw new UsageError('The crawl needs a name: set metadata.jobName, or give --cluster-name.');
  const { openCrawl } = await import('../cluster/index.js');
  const node = await openCrawl(job, access, {
    crawl,
    sessionMs: (flags.clusterSession ?? DEFAULT_SESSION_SECONDS) * 1000,
    partitions: flags.clusterPartitions,
    replicas: flags.clusterReplicas,
    fresh: flags.fresh,
  });
  await followLaunch(job, { fresh: flags.fresh, node }).finally(() => node.close());
}
