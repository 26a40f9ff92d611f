// What one crawl knows of a URL, and the rows in which that waits on disk: the URL, a tag and the values, between tabs.
import { Hop, Status } from '../crawl/index.js';
import type { Capture } from '../recrawl/index.js';
import { mimeTypeOf } from '../report/index.js';
import type { LogEntry, VisitMetadata } from '../sources/index.js';
import { NOT_IN_ARCHIVE } from './subject.js';

/** A field that is undefined is not known, and so is not compared. */
export interface UrlFacts {
  isLogged: boolean;
  status?: number;
  size?: string;
  mimeType?: string;
  digest?: string;
  isTruncated: boolean;
  /** A replay had no reply to give. */
  isNotInArchive: boolean;
  /** What the WARC says, where the fields above may be the log's. */
  stored?: {
    status?: string;
    digest?: string;
    content?: string;
    headers?: string;
    location?: string;
    refresh?: string;
  };
  hopPath?: string;
  via?: string;
  outlinks?: string[];
  /** How many records it has of each type. */
  records: Map<string, number>;
  /** The logged visits that got a reply, and the records that hold or stand for one. */
  replies: number;
  captures: number;
  /** The status of a form that was posted to it, beside its plain visit. */
  formStatus?: number;
  formLocation?: string;
}

const TRUNCATED = /lenTrunc|timeTrunc|midFetchAbort/;
/** Beside the body, these decide which links are found. */
const SHAPING_HEADERS = ['content-type', 'content-location', 'location', 'refresh'];
const REDIRECTING_HEADERS = ['location', 'refresh'];
/** An empty cell would mean that the head is not known. */
export const NO_HEADER = '-';
const NOT_MODIFIED = 304;
export const CAPTURES = ['response', 'resource', 'revisit'];

export const cell = (text: string): string => text.replace(/[\t\n]/g, ' ');

export function logRow({ url, status, size, mimeType, digest, annotations, hopPath, via }: LogEntry): string {
  const lack = TRUNCATED.test(annotations) ? 'cut' : annotations.includes(NOT_IN_ARCHIVE) ? 'absent' : '';
  // The stored answer to a lookup holds its time and what is left of its TTL.
  const content = url.startsWith('dns:') ? '\t' : `${size}\t${digest}`;
  return `${url}\tlog\t${status}\t${mimeType}\t${content}\t${lack}\t${hopPath}\t${via}`;
}

export function captureRow(type: string, capture: Capture, isTruncated: boolean, content: string): string {
  const { url, status, headers, contentLength, digest = '', isRevisit } = capture;
  let values: (string | number)[] = ['', '', '', digest];
  let ofHead: string[] = [];
  if (url.startsWith('dns:')) values = [Status.DnsSuccess, 'text/dns', '', ''];
  else if (isRevisit && status === NOT_MODIFIED) values = [status, '', '', digest];
  else if (url.startsWith('http') && type !== 'resource' && !(isRevisit && headers?.size === 0)) {
    const mimeType = mimeTypeOf(headers?.get('content-type') ?? 'unknown');
    values = [status, mimeType, isRevisit ? '' : (contentLength ?? ''), digest];
    const shaping = SHAPING_HEADERS.flatMap((name) => (headers?.has(name) ? `${name}: ${headers.get(name)}` : []));
    ofHead = [shaping.join(', '), ...REDIRECTING_HEADERS.map((name) => headers?.get(name))].map(
      (text) => text || NO_HEADER,
    );
  }
  // A revisit is marked as truncated only because it leaves the body out.
  const stored = [
    isTruncated && !isRevisit ? 'cut' : '',
    isRevisit || url.startsWith('dns:') ? '' : content,
    ...ofHead,
  ];
  return [url, type, ...values, ...stored].map((value) => cell(String(value))).join('\t');
}

export const metadataRow = (url: string, { hopPath, via, outlinks }: VisitMetadata): string =>
  [url, 'visit', hopPath, via, ...outlinks].map(cell).join('\t');

export const recordRow = (url: string, type: string): string => `${cell(url)}\trecord\t${cell(type)}`;

/** A form that posts to its own page makes two visits of one URL, and neither stands for the other. */
export function factsOf(text: string): UrlFacts {
  const rows = text.split('\n').map((row) => row.split('\t'));
  const facts = lastVisitIn(rows);
  const posted = postedAmong(rows);
  if (posted.size === 0) return facts;
  const plain = lastVisitIn(rows.filter((row) => !posted.has(row)));
  if (plain.status === undefined || plain.isLogged !== facts.isLogged) return facts;
  const form = lastVisitIn([...posted]);
  const { records, replies, captures } = facts;
  const outlinks = facts.outlinks && [...(plain.outlinks ?? []), ...(form.outlinks ?? [])];
  return {
    ...plain,
    records,
    replies,
    captures,
    outlinks,
    formStatus: form.status,
    formLocation: form.stored?.location,
  };
}

function postedAmong(rows: string[][]): Set<string[]> {
  const posted = new Set<string[]>();
  let capture: string[] | undefined;
  for (const row of rows) {
    const [tag] = row;
    if (CAPTURES.includes(tag!)) capture = row;
    else if (tag === 'log' && row[6]!.endsWith(Hop.Submit)) posted.add(row);
    else if (tag === 'visit' && row[1]!.endsWith(Hop.Submit)) posted.add(capture ?? row).add(row);
  }
  return posted;
}

/** Of several visits the last counts, unless it got no reply and an earlier one did. The log outranks the WARCs. */
function lastVisitIn(rows: string[][]): UrlFacts {
  const facts: UrlFacts = {
    isLogged: false,
    isTruncated: false,
    isNotInArchive: false,
    records: new Map(),
    replies: 0,
    captures: 0,
  };
  for (const cells of rows) {
    const tag = cells[0]!;
    if (tag === 'log') {
      if (Number(cells[1]) > 0) facts.replies += Number(!isChallenge(cells));
      else if (facts.isLogged && facts.status! > 0) continue;
      takeReply(facts, cells);
      facts.isLogged = true;
      facts.hopPath = cells[6];
      facts.via = cells[7];
      continue;
    }
    const type = tag === 'record' ? cells[1]! : tag === 'visit' ? 'metadata' : tag;
    facts.records.set(type, (facts.records.get(type) ?? 0) + 1);
    if (tag === 'visit') {
      facts.outlinks = cells.slice(3);
      if (!facts.isLogged) [, facts.hopPath, facts.via] = cells;
    } else if (tag !== 'record') {
      const [, status, , , digest, , content, headers, location, refresh] = cells.map((each) => each || undefined);
      facts.stored = { status, digest, content, headers, location, refresh };
      facts.captures += Number(!isChallenge(cells));
      if (facts.isLogged) continue;
      takeReply(facts, cells);
      // Its digest is the original's, where the log has that of the empty reply.
      if (tag === 'revisit' && facts.status === NOT_MODIFIED) facts.digest = undefined;
    }
  }
  return facts;
}

/** One that is answered is stored but not logged, and timing decides which URL meets it. */
const isChallenge = ([, status]: string[]): boolean => status === '401' || status === '407';

function takeReply(facts: UrlFacts, cells: string[]): void {
  facts.status = cells[1] ? Number(cells[1]) : undefined;
  facts.mimeType = cells[2] || undefined;
  facts.size = cells[3] || undefined;
  facts.digest = cells[4] || undefined;
  facts.isTruncated = cells[5] === 'cut';
  facts.isNotInArchive = cells[5] === 'absent';
}
