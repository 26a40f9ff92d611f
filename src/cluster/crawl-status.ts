import { Tally } from '../crawl/index.js';
import { LaunchError } from '../engine/index.js';
import { formatBytes, formatDecimal } from '../java/index.js';
import type { KafkaAccess } from '../kafka/index.js';
import { readDescriptor, withClient } from './open-crawl.js';
import { topicsOf, type NodeStatus } from './records.js';
import { isGone, isPresent, stateOf, StatusBoard } from './status-board.js';

const COLUMNS = ['partitions', 'fetched', 'failed', 'excluded', 'bytes', 'queued', 'lag'] as const;

type Figures = Record<(typeof COLUMNS)[number], number>;

interface ClusterStatus {
  crawl: string;
  state: string;
  /** There is no count, since a node keeps those of a partition that it has given up until they are due. */
  awaitsRescheduled: boolean;
  totals: Figures;
  nodes: (Figures & { node: string; launchId: string; state: string; lastHeard: string })[];
}

export function readStatus(access: KafkaAccess, crawl: string): Promise<ClusterStatus> {
  const topics = topicsOf(crawl);
  return withClient(access, async (client) => {
    const descriptor = (await client.hasTopic(topics.finished)) ? await readDescriptor(client, crawl) : undefined;
    if (descriptor === undefined) throw new LaunchError('ERR_NO_CRAWL', `These brokers hold no crawl named ${crawl}.`);
    const board = await StatusBoard.read(client, topics.status);
    const ends = await client.ends(topics.uris);
    client.close();

    return statusOf(crawl, board, ends);
  });
}

/** What the node last had. One that was started again has nothing at first, and nothing ever if the crawl has ended. */
const lastTenure = (status: NodeStatus): Pick<NodeStatus, 'at' | 'read'> => status.before ?? status;

export function statusOf(crawl: string, board: StatusBoard, ends: number[]): ClusterStatus {
  const reports = [...board.nodes.values()];
  const nodes = reports.map((status) => describeNode(status, ends, reports));
  const readOf = (partition: number): number =>
    Math.max(0, ...reports.map((status) => lastTenure(status).read[partition] ?? 0));
  const sum = (column: keyof Figures): number => nodes.reduce((total, node) => total + node[column], 0);
  const totals = Object.fromEntries(COLUMNS.map((column) => [column, sum(column)])) as Figures;
  totals.partitions = ends.length;
  totals.lag = ends.reduce((lag, end, partition) => lag + end - readOf(partition), 0);
  const attending = reports.filter((status) => !isGone(stateOf(status)));
  const state = board.end ?? (attending.length === 0 ? 'Waiting for nodes' : board.isSeeded ? 'Running' : 'Preparing');
  const awaitsRescheduled = board.end === undefined && attending.some(({ counts }) => counts.future > 0);
  return { crawl, state, awaitsRescheduled, totals, nodes };
}

function describeNode(status: NodeStatus, ends: number[], reports: NodeStatus[]): ClusterStatus['nodes'][number] {
  const { node, launchId, at, counts } = status;
  const tenure = lastTenure(status);
  const later = reports.map(lastTenure).filter((other) => other.at > tenure.at);
  const held = Object.entries(tenure.read);
  const kept = held.filter(([partition]) => !later.some((other) => partition in other.read));
  const read = isPresent(status) && !status.before ? kept : [];
  return {
    node,
    launchId,
    state: stateOf(status),
    lastHeard: new Date(at).toISOString(),
    partitions: read.length,
    fetched: counts.succeeded,
    failed: counts.failed,
    excluded: counts.disregarded,
    bytes: Tally.fromNumbers(status.crawled).totalBytes,
    // Once its partitions are with others, what it has queued is only a stale copy.
    queued: read.length > 0 || (held.length > 0 && kept.length === held.length) ? counts.queued : 0,
    lag: read.reduce((lag, [partition, offset]) => lag + ends[Number(partition)]! - offset, 0),
  };
}

export function statusText({ crawl, state, awaitsRescheduled, totals, nodes }: ClusterStatus): string {
  const cells = (figures: Figures): string[] =>
    COLUMNS.map((column) => (column === 'bytes' ? formatBytes(figures.bytes) : formatDecimal(figures[column], 0)));
  const rows = [
    ['node', 'state', ...COLUMNS],
    ...nodes.map((node) => [node.node, node.state, ...cells(node)]),
    ['total', '', ...cells(totals)],
  ];
  const widths = rows[0]!.map((_, at) => Math.max(...rows.map((row) => row[at]!.length)));
  const lines = rows.map((row) => row.map((cell, at) => cell[at < 2 ? 'padEnd' : 'padStart'](widths[at]!)).join('  '));
  const notes = awaitsRescheduled ? ['', 'Rescheduled URIs wait for their time. They are not counted as queued.'] : [];
  return [`${crawl}: ${state}`, '', ...lines, ...notes].join('\n');
}
