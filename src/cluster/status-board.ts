import { Tally, type CrawlStatus } from '../crawl/index.js';
import type { KafkaClient, Page } from '../kafka/index.js';
import type { NodeStatus, StatusRecord } from './records.js';
import { AT_LEAST_EVERY_MS } from './status-reporter.js';

const SILENT_AFTER_MS = 3 * AT_LEAST_EVERY_MS;
const GONE = ['left', 'finished', 'silent'];

export const isGone = (state: string): boolean => GONE.includes(state);

export const stateOf = ({ state, at }: NodeStatus): string =>
  isGone(state) || Date.now() - at < SILENT_AFTER_MS ? state : 'silent';

/** Whether the node still has the partitions of its report, or had them at the crawl's end. */
export function isPresent(status: NodeStatus): boolean {
  return status.state === 'finished' || !isGone(stateOf(status));
}

/** What the status topic says so far. */
export class StatusBoard {
  readonly nodes = new Map<string, NodeStatus>();
  /** The configured seeds are all in Kafka. Nothing is fetched before, so no link takes a seed's place. */
  isSeeded = false;
  /** What any node has done with URLs over AMQP. */
  readonly traffic = new Set<'published' | 'received'>();
  end: CrawlStatus | undefined;
  offset = 0;
  /** Hears each report from now on. */
  heard: ((status: NodeStatus) => void) | undefined;
  readonly #writers = new Map<string, Set<string>>();

  static async read(client: KafkaClient, topic: string): Promise<StatusBoard> {
    const board = new StatusBoard();
    for (;;) {
      const [page] = await client.read('ask', [{ topic, partition: 0, offset: board.offset }], 0);
      board.take(page!);
      if (page!.next >= page!.end) return board;
    }
  }

  take({ records, next }: Page): void {
    for (const { value } of records) {
      const record = JSON.parse(value) as StatusRecord;
      if (record.kind === 'node') this.#takeReport(record);
      else if (record.kind === 'seeded') this.isSeeded = true;
      else if (record.kind === 'end') this.end ??= record.status;
      else this.traffic.add(record.kind);
    }
    this.offset = next;
  }

  /** The runs of a node, in the order of their first reports. */
  writersOf(node: string): Iterable<string> {
    return this.#writers.get(node) ?? [];
  }

  /** The successful URIs of all nodes that ever took part, but for one. */
  crawled(except?: string): Tally {
    const others = [...this.nodes.values()].filter(({ node }) => node !== except);
    return sumOf(others.map(({ crawled }) => crawled));
  }

  /** For each partition, the furthest offset that one of these nodes has reported, or -1. */
  offsets(partitions: number, counts: (status: NodeStatus) => boolean): number[] {
    const offsets = new Array<number>(partitions).fill(-1);
    for (const { read } of [...this.nodes.values()].filter(counts)) {
      for (const [partition, offset] of Object.entries(read))
        offsets[+partition] = Math.max(offsets[+partition]!, offset);
    }
    return offsets;
  }

  #takeReport(status: NodeStatus): void {
    const { node, writer } = status;
    this.nodes.set(node, status);
    this.#writers.set(node, (this.#writers.get(node) ?? new Set<string>()).add(writer));
    this.heard?.(status);
  }
}

export function sumOf(tallies: readonly number[][]): Tally {
  const sums: number[] = [];
  for (const numbers of tallies) numbers.forEach((number, at) => (sums[at] = (sums[at] ?? 0) + number));
  return Tally.fromNumbers(sums);
}
