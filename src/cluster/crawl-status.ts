import { Tally } from '../crawl/index.js';
import { LaunchError } from '../engine/index.js';
import { formatBytes, formatDecimal } from '../java/index.js';
import type { KafkaAccess } from '../kafka/index.js';
import { readDescriptor, withClient } from './open-crawl.js';
import { topicsOf, type NodeStatus } from './records.js';
import { StatusBoard } from './status-board.js';
import { AT_LEAST_EVERY_MS } from './status-reporter.js';

const SILENT_AFTER_MS = 3 * AT_LEAST_EVERY_MS;
const GONE = ['left', 'finished', 'silent'];
const COLUMNS = ['partitions', 'fetched', 'failed', 'excluded', 'bytes', 'queued', 'lag'] as const;

type Figures = Record<(typeof COLUMNS)[number], number>;

interface ClusterStatus {
  crawl: string;
  state: string;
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

    const nodes = Array.from(board.nodes.values(), (status) => describeNode(status, ends, board));
    const read = board.offsets(descriptor.partitions, () => true);
    const sum = (column: keyof Figures): number => nodes.reduce((total, node) => total + node[column], 0);
    const totals = Object.fromEntries(COLUMNS.map((column) => [column, sum(column)])) as Figures;
    totals.partitions = descriptor.partitions;
    totals.lag = ends.reduce((lag, end, partition) => lag + end - Math.max(0, read[partition]!), 0);
    const isAttended = nodes.some(({ state }) => !GONE.includes(state));
    const state = board.end ?? (!isAttended ? 'Waiting for nodes' : board.isSeeded ? 'Running' : 'Preparing');
    return { crawl, state, totals, nodes };
  });
}

function describeNode(status: NodeStatus, ends: number[], board: StatusBoard): ClusterStatus['nodes'][number] {
  const { node, launchId, at, counts } = status;
  const state = GONE.includes(status.state) || Date.now() - at < SILENT_AFTER_MS ? status.state : 'silent';
  const isPresent = !GONE.includes(state) || (board.end !== undefined && state === 'finished');
  const read = isPresent ? Object.entries(status.read) : [];
  const held = Object.keys(status.read);
  const hasPassedOn = [...board.nodes.values()].some(
    (other) => other.at > at && held.some((partition) => partition in other.read),
  );
  return {
    node,
    launchId,
    state,
    lastHeard: new Date(at).toISOString(),
    partitions: read.length,
    fetched: counts.succeeded,
    failed: counts.failed,
    excluded: counts.disregarded,
    bytes: Tally.fromNumbers(status.crawled).totalBytes,
    // Once its partitions are with others, what it has queued is only a stale copy.
    queued: held.length > 0 && (isPresent || !hasPassedOn) ? counts.queued : 0,
    lag: read.reduce((lag, [partition, offset]) => lag + ends[Number(partition)]! - offset, 0),
  };
}

export function statusText({ crawl, state, totals, nodes }: ClusterStatus): string {
  const cells = (figures: Figures): string[] =>
    COLUMNS.map((column) => (column === 'bytes' ? formatBytes(figures.bytes) : formatDecimal(figures[column], 0)));
  const rows = [
    ['node', 'state', ...COLUMNS],
    ...nodes.map((node) => [node.node, node.state, ...cells(node)]),
    ['total', '', ...cells(totals)],
  ];
  const widths = rows[0]!.map((_, at) => Math.max(...rows.map((row) => row[at]!.length)));
  const lines = rows.map((row) => row.map((cell, at) => cell[at < 2 ? 'padEnd' : 'padStart'](widths[at]!)).join('  '));
  return [`${crawl}: ${state}`, '', ...lines].join('\n');
}
