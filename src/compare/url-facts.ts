// What one crawl knows of a URL, and the rows in which that waits on disk: the URL, a tag and the values, between tabs.
import { Status } from '../crawl/index.js';
import type { Capture } from '../recrawl/index.js';
import { mimeTypeOf } from '../report/index.js';
import type { LogEntry, VisitMetadata } from '../sources/index.js';

/** A field that is undefined is not known, and so is not compared. */
export interface UrlFacts {
  isLogged: boolean;
  status?: number;
  size?: string;
  mimeType?: string;
  digest?: string;
  isTruncated: boolean;
  /** The digest in the WARC, where `digest` may be the log's. */
  storedDigest?: string;
  hopPath?: string;
  via?: string;
  outlinks?: string[];
  recordTypes: string[];
}

const TRUNCATED = /lenTrunc|timeTrunc|midFetchAbort/;

export const cell = (text: string): string => text.replace(/[\t\n]/g, ' ');

export function logRow({ url, status, size, mimeType, digest, annotations, hopPath, via }: LogEntry): string {
  const cut = annotations !== '' && TRUNCATED.test(annotations) ? 'cut' : '';
  // The stored answer to a lookup holds its time and what is left of its TTL.
  const content = url.startsWith('dns:') ? '\t' : `${size}\t${digest}`;
  return `${url}\tlog\t${status}\t${mimeType}\t${content}\t${cut}\t${hopPath}\t${via}`;
}

export function captureRow(type: string, capture: Capture, isTruncated: boolean): string {
  const { url, status, headers, contentLength, digest = '', isRevisit } = capture;
  let values: (string | number)[] = ['', '', '', digest];
  if (url.startsWith('dns:')) values = [Status.DnsSuccess, 'text/dns', '', ''];
  else if (url.startsWith('http') && type !== 'resource' && !(isRevisit && headers?.size === 0)) {
    const mimeType = mimeTypeOf(headers?.get('content-type') ?? 'unknown');
    values = [status, mimeType, isRevisit ? '' : (contentLength ?? ''), digest];
  }
  return [url, type, ...values, isTruncated ? 'cut' : ''].map((value) => cell(String(value))).join('\t');
}

export const metadataRow = (url: string, { hopPath, via, outlinks }: VisitMetadata): string =>
  [url, 'visit', hopPath, via, ...outlinks].map(cell).join('\t');

export const recordRow = (url: string, type: string): string => `${cell(url)}\trecord\t${cell(type)}`;

/** Of several visits the last counts, unless it got no reply and an earlier one did. The log outranks the WARCs. */
export function factsOf(rows: string): UrlFacts {
  const facts: UrlFacts = { isLogged: false, isTruncated: false, recordTypes: [] };
  for (const row of rows.split('\n')) {
    const cells = row.split('\t');
    const tag = cells[0]!;
    if (tag === 'log') {
      if (facts.isLogged && facts.status! > 0 && Number(cells[1]) <= 0) continue;
      takeReply(facts, cells);
      facts.isLogged = true;
      facts.hopPath = cells[6];
      facts.via = cells[7];
      continue;
    }
    const type = tag === 'record' ? cells[1]! : tag === 'visit' ? 'metadata' : tag;
    if (!facts.recordTypes.includes(type)) facts.recordTypes.push(type);
    if (tag === 'visit') {
      facts.outlinks = cells.slice(3);
      if (!facts.isLogged) [, facts.hopPath, facts.via] = cells;
    } else if (tag !== 'record') {
      facts.storedDigest = cells[4] || undefined;
      if (!facts.isLogged) takeReply(facts, cells);
    }
  }
  return facts;
}

function takeReply(facts: UrlFacts, cells: string[]): void {
  facts.status = cells[1] ? Number(cells[1]) : undefined;
  facts.mimeType = cells[2] || undefined;
  facts.size = cells[3] || undefined;
  facts.digest = cells[4] || undefined;
  facts.isTruncated = cells[5] === 'cut';
}
