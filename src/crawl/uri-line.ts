// A queued URI as one line of tab-separated fields. It is the stored format, and how URIs travel between threads.
// Empty fields at the end are left out, so a seed is little more than its URL.
import { Uri } from '../uri/index.js';
import { CrawlUri } from './crawl-uri.js';
import type { UriData } from './uri-data.js';
import type { PastFetch, Visit } from './visit.js';

const SEED = 1;
const FORCE_FETCH = 2;
const PREREQUISITE = 4;
/** Asked of a link, and done by its first visit. */
const RETIRES_QUEUE = 8;

type Rare = [
  cost: number,
  attempts: number,
  inherited?: UriData | null,
  data?: UriData | null,
  annotations?: string[] | null,
  fetchHistory?: PastFetch[] | null,
  requests?: Partial<Pick<Visit, 'extraInfo' | 'rescheduleAt'>>,
];

export function encodeUriLine(uri: CrawlUri): string {
  let flags = (uri.isSeed ? SEED : 0) | (uri.forceFetch ? FORCE_FETCH : 0) | (uri.isPrerequisite ? PREREQUISITE : 0);
  if (uri.isVisited && uri.visit.retireQueue && uri.attempts === 0) flags |= RETIRES_QUEUE;
  const annotations = uri.isVisited && uri.visit.annotations.length > 0 ? uri.visit.annotations : undefined;
  const fetchHistory = uri.isVisited ? uri.visit.fetchHistory : undefined;
  const requests = uri.isVisited ? requestsOf(uri) : undefined;
  const line = `${uri.uri.href}\t${flags}`;
  const isUsual =
    uri.cost === 1 && uri.attempts === 0 && !(uri.inherited ?? uri.data ?? annotations ?? fetchHistory ?? requests);
  if (isUsual && uri.hopPath === '' && uri.via === undefined) return line;
  const way = `${line}\t${uri.hopPath}\t${uri.via?.href ?? ''}\t${uri.viaContext.replace(/[\t\n]/g, ' ')}`;
  if (isUsual) return way;
  const rare: Rare = [uri.cost, uri.attempts, uri.inherited, uri.data, annotations, fetchHistory, requests];
  while (rare.at(-1) === undefined) rare.pop();
  return `${way}\t${JSON.stringify(rare)}`;
}

/** What was asked of a link for its visit. As in Heritrix, a retry keeps the time to reschedule, but not the extra info. */
function requestsOf({ visit, attempts }: CrawlUri): Rare[6] {
  const extraInfo = attempts === 0 ? visit.extraInfo : undefined;
  return extraInfo || visit.rescheduleAt > 0 ? { extraInfo, rescheduleAt: visit.rescheduleAt } : undefined;
}

export const isLineOfSeed = (line: string): boolean => (Number(line.split('\t', 2)[1]) & SEED) !== 0;

let lastVia: Uri | undefined;

/** The links of one page come in a row. */
const viaOf = (href: string): Uri => (lastVia?.href === href ? lastVia : (lastVia = Uri.trusted(href)));

/** The queue key, directive and precedence are not in the line: they say where it is stored. */
export function decodeUriLine(line: string): CrawlUri {
  const [href, flags, hopPath, via, viaContext, rare] = line.split('\t');
  const uri = new CrawlUri(Uri.trusted(href!), hopPath, via ? viaOf(via) : undefined, viaContext);
  uri.isSeed = (Number(flags) & SEED) !== 0;
  uri.forceFetch = (Number(flags) & FORCE_FETCH) !== 0;
  uri.isPrerequisite = (Number(flags) & PREREQUISITE) !== 0;
  if (Number(flags) & RETIRES_QUEUE) uri.visit.retireQueue = true;
  uri.cost = 1;
  if (rare === undefined) return uri;
  const [cost, attempts, inherited, data, annotations, fetchHistory, requests] = JSON.parse(rare) as Rare;
  uri.cost = cost;
  uri.attempts = attempts;
  uri.inherited = inherited ?? undefined;
  uri.data = data ?? undefined;
  if (annotations) uri.visit.annotations = annotations;
  if (fetchHistory) uri.visit.fetchHistory = fetchHistory;
  if (requests) Object.assign(uri.visit, requests);
  return uri;
}
