import zlib from 'node:zlib';
import { ValueError } from '../container/index.js';
import type { KafkaClient } from '../kafka/index.js';
import type { Topics } from './records.js';

const KEEP_ALL = { 'cleanup.policy': 'delete', 'retention.ms': '-1', 'retention.bytes': '-1' };
const KEEP_LAST = { 'cleanup.policy': 'compact' };
const LARGE_RECORDS = { 'max.message.bytes': '16777216' };
const SHORT_SEGMENTS = { 'segment.ms': '600000' };
/** Without it, the brokers' default may pack the records anew. */
const AS_SENT = { 'compression.type': 'producer' };
/** The library lacks the framing that brokers give to snappy, and takes zstd from Node. */
const UNREADABLE = 'zstdDecompressSync' in zlib ? ['snappy'] : ['snappy', 'zstd'];

/** Makes one of a crawl's topics, or checks the one that is there. Returns what it could not check, as warnings. */
export async function makeTopic(
  client: KafkaClient,
  topics: Topics,
  role: keyof Topics,
  partitions: number,
  replicas: number | undefined,
): Promise<string[]> {
  const topic = topics[role];
  const [needed, helpful] = role === 'status' ? [KEEP_LAST, SHORT_SEGMENTS] : [KEEP_ALL, LARGE_RECORDS];
  await client.createTopic(topic, partitions, { ...needed, ...helpful, ...AS_SENT }, replicas);
  const count = await client.partitionCount(topic);
  if (count !== partitions)
    throw new ValueError(`The topic ${topic} has ${count} partitions, but needs ${partitions}.`);
  const copies = replicas && (await client.replicaCount(topic));
  if (copies !== replicas)
    throw new ValueError(`The topic ${topic} has ${copies} replicas, and --cluster-replicas cannot change that.`);

  const settings = await client.topicSettings(topic);
  if (settings === undefined)
    return [`This account may not read the settings of the topic ${topic}, so see to it that it keeps its records.`];
  const compression = settings.get('compression.type') ?? '';
  if (UNREADABLE.includes(compression))
    throw new ValueError(
      `The topic ${topic} packs its records with ${compression}, which cannot be read here. Give it compression.type=producer.`,
    );
  const wrong = Object.entries(needed).filter(([name, value]) => settings.get(name) !== value);
  if (wrong.length === 0) return [];
  const remedy = wrong.map((pair) => pair.join('=')).join(' and ');
  throw new ValueError(`The topic ${topic} would lose records that the crawl needs. Give it ${remedy}.`);
}
