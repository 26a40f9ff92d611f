// What a crawl keeps in Kafka, all as JSON. The frequent records are tuples, whose order is the stored format.
import type { CrawlStatus, Disposition, FrontierCounts, Revisit } from '../crawl/index.js';
import type { Change } from '../engine/index.js';

/** Of every record of a crawl. It stands in the descriptor. */
export const FORMAT = 1;

export interface Topics {
  /** Discovered URIs, by registered domain. */
  uris: string;
  /** Visits whose records are on disk, partitioned like `uris`. */
  finished: string;
  /** One partition: the descriptor, then whatever changes the job. */
  control: string;
  /** One compacted partition: each node's last word, and the crawl's milestones. */
  status: string;
}

export const groupOf = (crawl: string): string => `inheritrix.${crawl}`;

export function topicsOf(crawl: string): Topics {
  const topic = (role: keyof Topics): string => `${groupOf(crawl)}.${role}`;
  return { uris: topic('uris'), finished: topic('finished'), control: topic('control'), status: topic('status') };
}

/** The first record of the control topic. Of nodes that start together, the first to write one wins. */
export interface Descriptor {
  kind: 'crawl';
  format: number;
  id: string;
  partitions: number;
  /** A digest for each setting and file that must be the same on all nodes. */
  config: Record<string, string>;
}

export type JobChange =
  /** A node of the first release stops at `addBack`. As a `change` it would miss that, and then count rules wrongly. */
  { kind: 'change' | 'addBack'; change: Change } | { kind: 'seeds'; lines: string[] } | { kind: 'seed'; line: string };

export type ControlRecord = Descriptor | (JobChange & { writer: string });

/** A place in what one run of a node has written. */
export type Mark = [writer: string, serial: number];

export interface NodeStatus {
  kind: 'node';
  node: string;
  launchId: string;
  writer: string;
  /** How far its state has surely come. */
  committed?: Mark;
  at: number;
  state: string;
  /** For each partition that it crawls, how far it has read its URIs. */
  read: Record<number, number>;
  /** What an earlier run last reported, until this one crawls a partition. */
  before?: Pick<NodeStatus, 'at' | 'read'>;
  /** All that it has read is finished, and Kafka has their links. */
  isIdle: boolean;
  counts: FrontierCounts;
  /** The tally of its successful URIs. */
  crawled: number[];
}

export type StatusRecord =
  NodeStatus | { kind: 'seeded' } | { kind: 'published' | 'received' } | { kind: 'end'; status: CrawlStatus };

export interface UriTerms {
  /** For a URI that is queued though it was seen: a record that is sent twice has the same. */
  once?: string;
  notBefore?: number;
  /** It only counts as seen. */
  included?: Disposition;
}

export type UriRecord = [
  line: string,
  /** 0 if it is the URL itself. */
  canonical: string | 0,
  queueKey: string,
  directive: number,
  precedence: number,
  terms?: UriTerms,
];

export type FinishedRecord = [
  /** One run of one node. With `serial`, it tells a record that was sent twice. */
  writer: string,
  serial: number,
  /** Of the URI's record, or negative for a prerequisite. */
  offset: number,
  url: string,
  /** For a prerequisite, the URL that waited for it. */
  basis: string,
  queueKey: string,
  disposition: Disposition,
  attempts: number,
  queue: [spent: number, restMs: number, wakeAt: number, retires: 0 | 1],
  visit: [status: number, size: number, completed: number, records: number, bytes: number, revisit?: Revisit['kind']],
  /** What it taught of hosts, servers, robots.txt and cookies. */
  effects: [port: string, payload: unknown][],
];
