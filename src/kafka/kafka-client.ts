// The library's Producer and Consumer decide by themselves when to retry, to rejoin and what to read ahead. A crawl must
// decide all three, so this client stands on the library's connections and requests.
import { setTimeout as sleep } from 'node:timers/promises';
import {
  createTopicsV7,
  describeConfigsV4,
  fetchV12,
  findCoordinatorV4,
  listOffsetsV7,
  metadataV12,
  produceV9,
  type Connection,
} from '@platformatic/kafka';
import type { Address, KafkaAccess } from './access.js';
import { Connections } from './connections.js';
import { KafkaError } from './kafka-error.js';

const REQUEST_TIMEOUT_MS = 15_000;
const RETRY_MS = 250;
/** A shorter failure is no outage. A broker that answers may need a while to make a topic or elect a leader. */
const OUTAGE_AFTER_MS = { silent: 2000, answering: 15_000 };
const ALL_REPLICAS = -1;
const LATEST = -1n;
const SEND_BYTES = 512 << 10;
/** Compressed bytes, which may hold 25,000 URIs. All of an answer is handled without a break for heartbeats. */
const READ_BYTES = 128 << 10;
const TOPIC_RESOURCE = 2;
/** A request has a batch for each partition, and a small batch gains less by gzip than it costs. */
const COMPRESS_FROM_BYTES = 2048;

export interface Message {
  topic: string;
  partition: number;
  key?: string;
  value: string;
}

export interface Position {
  topic: string;
  partition: number;
  offset: number;
}

export interface Page extends Omit<Position, 'offset'> {
  records: { offset: number; value: string }[];
  /** Where to read on. */
  next: number;
  /** The partition's end when it was read. */
  end: number;
}

export interface Patience {
  /** How long a passing failure is tried again. */
  milliseconds: number;
  outageBegan?(error: KafkaError): void;
  outageEnded?(): void;
}

/** Writes and reads partitions by number. Every method tries again within the client's patience. */
export class KafkaClient {
  readonly #sets = new Map<string, Connections>();
  readonly #leaders = new Map<string, Address[]>();
  #brokers: Address[] = [];
  #troubled = 0;
  #isClosed = false;

  constructor(
    readonly access: KafkaAccess,
    public patience: Patience,
  ) {}

  /** Fails at once, and with a hint, if no broker answers. */
  async greet(): Promise<void> {
    await this.#askAny((connection) => metadataV12.api.async(connection, [], false, false)).catch(
      (error: KafkaError) => {
        if (!/closed|reset|disconnected|SASL state|timed out|handshake|wrong version/i.test(error.message)) throw error;
        throw new KafkaError(error.code, `${error.message}. Do the TLS and SASL settings fit that listener?`);
      },
    );
  }

  /** Does nothing if the topic exists. Without `replicas`, the brokers choose. */
  async createTopic(name: string, partitions: number, settings: Record<string, string>, replicas = -1): Promise<void> {
    // An account may be allowed to use topics, but not to create them.
    if (await this.hasTopic(name)) return;
    const configs = Object.entries(settings).map(([name, value]) => ({ name, value }));
    const topic = { name, numPartitions: partitions, replicationFactor: replicas, assignments: [], configs };
    await this.persist(() =>
      this.#askAny((connection) => createTopicsV7.api.async(connection, [topic], REQUEST_TIMEOUT_MS, false)),
    ).catch((error: KafkaError) => {
      if (error.code !== 'TOPIC_ALREADY_EXISTS') throw error;
    });
  }

  hasTopic(topic: string): Promise<boolean> {
    return this.persist(() =>
      this.#leadersOf(topic).then(
        () => true,
        (error: KafkaError) => (error.code === 'UNKNOWN_TOPIC_OR_PARTITION' ? false : Promise.reject(error)),
      ),
    );
  }

  /** With `mayCreate`, brokers that make topics on first use do so. */
  partitionCount(topic: string, mayCreate = false): Promise<number> {
    return this.persist(async () => (await this.#leadersOf(topic, mayCreate)).length);
  }

  async replicaCount(topic: string): Promise<number> {
    const { topics } = await this.persist(() =>
      this.#askAny((connection) => metadataV12.api.async(connection, [topic], false, false)),
    );
    return topics[0]!.partitions[0]!.replicaNodes.length;
  }

  /** Undefined if the account may not read them. */
  topicSettings(resourceName: string): Promise<Map<string, string | null | undefined> | undefined> {
    const wanted = [{ resourceType: TOPIC_RESOURCE, resourceName } as const];
    return this.persist(() =>
      this.#askAny((connection) => describeConfigsV4.api.async(connection, wanted, false, false)),
    ).then(
      ({ results }) => new Map(results[0]!.configs.map(({ name, value }) => [name, value])),
      (error: KafkaError) => (error.code === 'TOPIC_AUTHORIZATION_FAILED' ? undefined : Promise.reject(error)),
    );
  }

  /** Settles when all replicas in step have the messages, in their order. After a retry some may stand twice. */
  async send(messages: readonly Message[], lane = 'send'): Promise<void> {
    for (let at = 0; at < messages.length;) {
      const from = at;
      let size = 0;
      while (at < messages.length && size < SEND_BYTES) size += messages[at++]!.value.length;
      await this.#atLeaders(lane, messages.slice(from, at), (connection, share) => {
        const records = share.map(({ topic, partition, key, value }) => ({
          topic,
          partition,
          key: key === undefined ? undefined : Buffer.from(key),
          value: Buffer.from(value),
        }));
        const batches = new Set(share.map(({ partition }) => partition)).size;
        const bytes = records.reduce((sum, { value }) => sum + value.length, 0);
        const compression = bytes / batches < COMPRESS_FROM_BYTES ? 'none' : 'gzip';
        return produceV9.api.async(connection, ALL_REPLICAS, REQUEST_TIMEOUT_MS, records, { compression });
      });
    }
  }

  /** A page for each position. It waits up to `waitMs` for news, and holds up all else on its lane. */
  async read(lane: string, positions: readonly Position[], waitMs: number): Promise<Page[]> {
    const answers = await this.#atLeaders(lane, positions, async (connection, share) => {
      const topics = byTopic(share).map(([topicId, wanted]) => ({
        topicId,
        partitions: wanted.map(({ partition, offset }) => ({
          partition,
          currentLeaderEpoch: -1,
          fetchOffset: BigInt(offset),
          lastFetchedEpoch: -1,
          partitionMaxBytes: READ_BYTES,
        })),
      }));
      return (await fetchV12.api.async(connection, waitMs, 1, READ_BYTES, 0, 0, -1, topics, [], '')).responses;
    });
    const offsets = new Map(positions.map(({ topic, partition, offset }) => [`${topic} ${partition}`, offset]));
    return answers
      .flat()
      .flatMap(({ topicId: topic, partitions }) =>
        partitions.map((found) => pageOf(topic, found, offsets.get(`${topic} ${found.partitionIndex}`)!)),
      );
  }

  /** For each partition, the offset that its next message will get. */
  async ends(topic: string): Promise<number[]> {
    const all = Array.from({ length: await this.partitionCount(topic) }, (_, partition) => ({ topic, partition }));
    const ends: number[] = [];
    await this.#atLeaders('ask', all, async (connection, share) => {
      const partitions = share.map(({ partition }) => ({
        partitionIndex: partition,
        currentLeaderEpoch: -1,
        timestamp: LATEST,
      }));
      const { topics } = await listOffsetsV7.api.async(connection, -1, 0, [{ name: topic, partitions }]);
      for (const { partitionIndex, offset } of topics[0]!.partitions) ends[partitionIndex] = Number(offset);
    });
    return ends;
  }

  /** Tries once. */
  async coordinatorOf(group: string): Promise<Address> {
    const found = await this.#askAny((connection) => findCoordinatorV4.api.async(connection, 0, [group]));
    return found.coordinators[0]!;
  }

  /** The connections of that name. */
  lane(name: string, requestTimeout = REQUEST_TIMEOUT_MS): Connections {
    if (this.#isClosed) throw new KafkaError('CLOSED', 'The Kafka client is closed.');
    if (!this.#sets.has(name)) this.#sets.set(name, new Connections(this.access, requestTimeout));
    return this.#sets.get(name)!;
  }

  async persist<T>(attempt: () => Promise<T>): Promise<T> {
    const began = performance.now();
    let isOutage = false;
    for (;;) {
      try {
        const result = await attempt();
        if (isOutage && --this.#troubled === 0) this.patience.outageEnded?.();
        return result;
      } catch (error) {
        this.#leaders.clear();
        const waited = performance.now() - began;
        if (!(error instanceof KafkaError && error.isPassing) || waited >= this.patience.milliseconds) {
          const isRefusal = error instanceof KafkaError && !error.isPassing && !this.#isClosed;
          if (isOutage && --this.#troubled === 0 && isRefusal) this.patience.outageEnded?.();
          throw error;
        }
        const bearable = OUTAGE_AFTER_MS[error.code === 'NETWORK' ? 'silent' : 'answering'];
        if (!isOutage && waited > bearable && !this.#isClosed) {
          isOutage = true;
          if (this.#troubled++ === 0) this.patience.outageBegan?.(error);
        }
        await sleep(RETRY_MS);
      }
    }
  }

  /** Whatever is under way fails with the code `CLOSED`. */
  close(): void {
    this.#isClosed = true;
    for (const connections of this.#sets.values()) connections.close();
  }

  async #askAny<T>(request: (connection: Connection) => Promise<T>): Promise<T> {
    let failure: KafkaError | undefined;
    for (const broker of [...this.#brokers, ...this.access.brokers]) {
      try {
        return await this.lane('ask').ask(broker, request);
      } catch (error) {
        if ((error as KafkaError).code !== 'NETWORK') throw error;
        failure ??= error as KafkaError;
        this.#brokers = this.#brokers.filter((other) => other !== broker);
      }
    }
    throw failure;
  }

  async #leadersOf(topic: string, mayCreate = false): Promise<Address[]> {
    const known = this.#leaders.get(topic);
    if (known) return known;
    const { brokers, topics } = await this.#askAny((connection) =>
      metadataV12.api.async(connection, [topic], mayCreate, false),
    );
    const leaders: Address[] = [];
    for (const { partitionIndex, leaderId } of topics[0]!.partitions) {
      const leader = brokers.find(({ nodeId }) => nodeId === leaderId);
      if (!leader) throw new KafkaError('LEADER_NOT_AVAILABLE', `A partition of ${topic} has no leader`, true);
      leaders[partitionIndex] = leader;
    }
    this.#brokers = brokers;
    this.#leaders.set(topic, leaders);
    return leaders;
  }

  /** Asks each broker about the items that it leads. Only the shares that failed are tried again. */
  async #atLeaders<Item extends Omit<Position, 'offset'>, T>(
    lane: string,
    items: readonly Item[],
    request: (connection: Connection, share: Item[]) => Promise<T>,
  ): Promise<T[]> {
    const answers: T[] = [];
    let left = items;
    await this.persist(async () => {
      const shares = new Map<string, { leader: Address; share: Item[] }>();
      for (const [topic, ofTopic] of byTopic(left)) {
        const leaders = await this.#leadersOf(topic);
        for (const item of ofTopic) {
          const leader = leaders[item.partition]!;
          const name = `${leader.host}:${leader.port}`;
          (shares.get(name) ?? shares.set(name, { leader, share: [] }).get(name)!).share.push(item);
        }
      }
      const failed: { share: Item[]; error: unknown }[] = [];
      await Promise.all(
        Array.from(shares.values(), async ({ leader, share }) => {
          try {
            answers.push(await this.lane(lane).ask(leader, (connection) => request(connection, share)));
          } catch (error) {
            failed.push({ share, error });
          }
        }),
      );
      left = failed.flatMap(({ share }) => share);
      if (failed[0]) throw failed[0].error;
    });
    return answers;
  }
}

function byTopic<Item extends { topic: string }>(items: readonly Item[]): [string, Item[]][] {
  const topics = new Set(items.map(({ topic }) => topic));
  return Array.from(topics, (name) => [name, items.filter(({ topic }) => topic === name)]);
}

function pageOf(topic: string, found: fetchV12.FetchResponsePartition, from: number): Page {
  const end = Number(found.highWatermark);
  const page: Page = { topic, partition: found.partitionIndex, records: [], next: from, end };
  for (const { firstOffset, lastOffsetDelta, records } of found.records ?? []) {
    for (const { offsetDelta, value } of records) {
      const offset = Number(firstOffset) + offsetDelta;
      // A batch comes whole, with what lies before the position.
      if (offset >= from && value) page.records.push({ offset, value: value.toString() });
    }
    page.next = Math.max(page.next, Number(firstOffset) + lastOffsetDelta + 1);
  }
  return page;
}
