import { randomBytes } from 'node:crypto';
import { ConfigError, ValueError } from '../container/index.js';
import { checkMayFound, LaunchError, launchProblems, type Job } from '../engine/index.js';
import type { KafkaAccess } from '../kafka/index.js';
import { KafkaClient } from '../kafka/loaded.js';
import { ClusterNode } from './cluster-node.js';
import { configDigests, differences } from './config-digests.js';
import { clusterProblems, clusterWarnings } from './fitness.js';
import { makeTopic } from './make-topics.js';
import { FORMAT, topicsOf, type Descriptor } from './records.js';
import { StatusBoard } from './status-board.js';

const DEFAULT_PARTITIONS = 48;
const START_WITHIN_MS = 30_000;
const DIFFERENCES_SHOWN = 10;

export interface NodeOptions {
  crawl: string;
  sessionMs: number;
  /** These two count when the crawl is new. */
  partitions?: number;
  replicas?: number;
  fresh?: boolean;
}

/** Closes the client if the work fails. */
export async function withClient<T>(access: KafkaAccess, work: (client: KafkaClient) => Promise<T>): Promise<T> {
  const client = new KafkaClient(access, { milliseconds: START_WITHIN_MS });
  try {
    await client.greet();
    return await work(client);
  } catch (error) {
    client.close();
    throw error;
  }
}

export async function readDescriptor(client: KafkaClient, crawl: string): Promise<Descriptor | undefined> {
  const topic = topicsOf(crawl).control;
  const [page] = await client.read('ask', [{ topic, partition: 0, offset: 0 }], 0);
  const text = page!.records[0]?.value;
  if (text === undefined) return undefined;
  const format = /^\{"kind":"crawl","format":(\d+),/.exec(text)?.[1];
  if (Number(format) === FORMAT) return JSON.parse(text) as Descriptor;
  const fault = format
    ? `is in format ${format}, and this release reads format ${FORMAT}`
    : 'was not written by inheritrix';
  throw new LaunchError('ERR_STATE_FORMAT', `The topic ${topic} ${fault}.`);
}

/** Finds the crawl in Kafka, or founds it, and checks that the job is the crawl's. */
export function openCrawl(job: Job, access: KafkaAccess, options: NodeOptions): Promise<ClusterNode> {
  const problems = [...launchProblems(job), ...clusterProblems(job)];
  if (problems.length > 0) throw new ConfigError(problems);
  const { crawl, replicas, sessionMs } = options;
  const topics = topicsOf(crawl);
  const config = configDigests(job);
  return withClient(access, async (client) => {
    const existing = (await client.hasTopic(topics.control)) ? await readDescriptor(client, crawl) : undefined;
    if (!existing && !options.fresh) await checkMayFound(job, crawl);
    const warnings = [...clusterWarnings(job), ...(await makeTopic(client, topics, 'control', 1, replicas))];
    const id = randomBytes(6).toString('hex');
    const descriptor = existing ?? (await found(client, options, id, config));
    checkAgreement(descriptor, config, options);
    for (const role of ['status', 'uris', 'finished'] as const)
      warnings.push(
        ...(await makeTopic(client, topics, role, role === 'status' ? 1 : descriptor.partitions, replicas)),
      );
    const board = await StatusBoard.read(client, topics.status);
    return new ClusterNode(client, crawl, descriptor, board, sessionMs, warnings, descriptor.id === id);
  });
}

async function found(
  client: KafkaClient,
  options: NodeOptions,
  id: string,
  config: Descriptor['config'],
): Promise<Descriptor> {
  const { crawl, partitions = DEFAULT_PARTITIONS } = options;
  const ours: Descriptor = { kind: 'crawl', format: FORMAT, id, partitions, config };
  await client.send([{ topic: topicsOf(crawl).control, partition: 0, value: JSON.stringify(ours) }]);
  return (await readDescriptor(client, crawl))!;
}

function checkAgreement(
  descriptor: Descriptor,
  config: Descriptor['config'],
  { crawl, partitions }: NodeOptions,
): void {
  if (partitions !== undefined && partitions !== descriptor.partitions)
    throw new ValueError(`The crawl ${crawl} has ${descriptor.partitions} partitions, and that number cannot change.`);
  const names = differences(config, descriptor.config);
  if (names.length === 0) return;
  const more = names.length > DIFFERENCES_SHOWN ? [`and ${names.length - DIFFERENCES_SHOWN} more`] : [];
  const list = [...names.slice(0, DIFFERENCES_SHOWN), ...more].map((name) => `  ${name}\n`).join('');
  const remedy = 'Use the job of the other nodes, or start another crawl with --cluster-name.';
  throw new ValueError(`This job differs from that of the crawl ${crawl} in:\n${list}${remedy}`);
}
