import type { Command } from 'commander';
import { asCrawlName, clusterOption, kafkaAccessOf, withKafkaFlags, type KafkaFlags } from './cluster-flags.js';
import { printable } from './printable.js';

export function addClusterCommand(program: Command): void {
  const cluster = program.command('cluster').description('look after a crawl on several machines');
  const status = cluster
    .command('status')
    .description("show a crawl's nodes, lag and totals")
    .argument('<name>', "the crawl's name: its --cluster-name, or else its metadata.jobName")
    .addOption(clusterOption('the Kafka brokers that hold the crawl').makeOptionMandatory())
    .option('--json', 'print the status as JSON');
  withKafkaFlags(status).action(async (name: string, flags: KafkaFlags & { json?: boolean }) => {
    const access = kafkaAccessOf(flags);
    const { readStatus, statusText } = await import('../cluster/index.js');
    const found = await readStatus(access, asCrawlName(name));
    console.log(flags.json ? JSON.stringify(found, undefined, 2) : printable(statusText(found)));
  });
  cluster
    .command('close-warcs')
    .description('close the .open WARCs of a node that was lost with its state')
    .argument('<place...>', 'WARCs, or folders that hold them')
    .action(async (places: string[]) => {
      const { closeWarcs } = await import('../cluster/close-warcs.js');
      for await (const line of closeWarcs(places)) console.log(printable(line));
    });
}
