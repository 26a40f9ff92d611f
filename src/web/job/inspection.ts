import { CrawlUri } from '../../crawl/index.js';
import { loadTrial } from '../../engine/index.js';
import type { DiskFrontier } from '../../frontier/index.js';
import { JavaPattern } from '../../java/index.js';
import { Uri, withImpliedHttp } from '../../uri/index.js';
import type { HostRow, Rows, SeedRow } from '../api-types.js';
import type { BuiltJob } from './built-job.js';
import { statisticsOf } from './job-status.js';

/** A table is asked for again and again, and a domain crawl has millions of hosts. */
const MAX_SCANNED_ROWS = 100_000;

export interface UriFilter {
  queue?: string;
  uri?: string;
}

export const patternOf = (source = ''): JavaPattern => JavaPattern.compile(source || '.*');

/** The calls that only read a launched job. */
export function inspectionOf(built: BuiltJob) {
  const operations = () => (built.job.frontier as DiskFrontier).operations;
  return {
    async queued({ queue, uri }: UriFilter, limit: number) {
      await built.launched();
      const uris = await operations().queuedUris(patternOf(queue), patternOf(uri), limit);
      if (uris.length < limit) return { count: uris.length, uris };
      return { count: await operations().countUris(patternOf(queue), uri ? patternOf(uri) : undefined), uris };
    },

    async queues(queue: string | undefined, limit: number) {
      const { controls, isWaitingForRoom } = await built.launched();
      const hold = isWaitingForRoom
        ? 'A disk is full or failing.'
        : controls.isCrawling
          ? undefined
          : `The crawl is ${controls.state.toLowerCase()}.`;
      const rows = await operations().describe(patternOf(queue), limit);
      return {
        rows: rows.map((row) => (hold && /^(ready|inactive)$/.test(row.state) ? { ...row, reason: hold } : row)),
      };
    },

    async hosts(search: string, limit: number): Promise<Rows<HostRow>> {
      await built.launched();
      return firstOf(
        built.job.controller.serverCache.value.hosts.entries(),
        limit,
        (a, b) => b.uris - a.uris,
        ([host, { tally }]) => {
          const { successes: uris, totalBytes: bytes, remaining, failures, robotsDenials } = tally;
          return host.includes(search) ? { host, uris, bytes, remaining, failures, robotsDenials } : undefined;
        },
      );
    },

    async seeds(search: string, limit: number): Promise<Rows<SeedRow>> {
      await built.launched();
      const need = ({ status }: SeedRow): number => (status < 0 ? 1000 : status);
      return firstOf(
        statisticsOf(built.job).records.seeds.all(),
        limit,
        (a, b) => need(b) - need(a),
        (row) => (row.seed.includes(search) ? row : undefined),
      );
    },

    /** By the rules as they are now, live changes included. */
    async judge(url: string, via: string, hopPath: string) {
      const { judge } = await loadTrial();
      await built.launched();
      const uri = new CrawlUri(
        Uri.parse(withImpliedHttp(url.trim())),
        hopPath,
        via === '' ? undefined : Uri.parse(via),
      );
      uri.isSeed = hopPath === '';
      const judgement = judge(built.job, uri);
      const live = { blockedBy: built.job.blocks.on(uri), isSeen: built.job.frontier.hasSeen(uri) };
      return { url: uri.uri.href, via, hopPath, ...judgement, ...live };
    },
  };
}

async function firstOf<Entry, Row>(
  entries: AsyncIterable<Entry>,
  limit: number,
  order: (a: Row, b: Row) => number,
  rowOf: (entry: Entry) => Row | undefined,
): Promise<Rows<Row>> {
  const rows: Row[] = [];
  for await (const entry of entries) {
    const row = rowOf(entry);
    if (row !== undefined && rows.push(row) === MAX_SCANNED_ROWS) break;
  }
  return { isPartial: rows.length === MAX_SCANNED_ROWS, rows: rows.sort(order).slice(0, limit) };
}
