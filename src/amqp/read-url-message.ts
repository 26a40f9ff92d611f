import {
  CrawlUri,
  Directive,
  Hop,
  isOwnKey,
  LinkContext,
  setRequestHeaders,
  type Datum,
  type UriData,
} from '../crawl/index.js';
import { hashBucket } from '../report/index.js';
import { Uri } from '../uri/index.js';

const MAX_BYTES = 1 << 20;
const MAX_DEPTH = 20;
/** Heritrix quirk: these are dropped only if they are in lower case. */
const DROPPED_HEADERS = ['accept-encoding', 'upgrade-insecure-requests', 'host', 'connection'];

type Json = Record<string, unknown>;

/** The URI that a browser service reports, or undefined if its method was not GET. Throws if the message is unusable. */
export function readUrlMessage(body: Buffer): CrawlUri | undefined {
  if (body.length > MAX_BYTES) throw new Error('it is larger than 1 MiB');
  const message = objectAt({ message: JSON.parse(body.toString()) as unknown }, 'message');
  if (textAt(message, 'method') !== 'GET') return undefined;
  const parent = objectAt(message, 'parentUrlMetadata');
  const hopPath = textAt(parent, 'pathFromSeed') + (typeof message.hop === 'string' ? message.hop : Hop.Inferred);
  if (!/^[!-~]*$/.test(hopPath)) throw new Error('its hop path is not one word');
  const via = Uri.parse(textAt(message, 'parentUrl'));
  const uri = new CrawlUri(Uri.parse(textAt(message, 'url')), hopPath, via, LinkContext.Inferred);
  const data = objectAt(parent, 'heritableData');
  const listed = new Set<unknown>(Array.isArray(data.heritable) ? data.heritable : []);
  uri.inherited = partOf(data, (key) => listed.has(key));
  uri.data = partOf(data, (key) => !listed.has(key) && !isOwnKey(key));
  setRequestHeaders(uri, headersOf(objectAt(message, 'headers')));
  if (uri.lastHop === Hop.Inferred) uri.directive = Directive.High;
  uri.forceFetch = isTrue(message.forceFetch);
  uri.isSeed = isTrue(message.isSeed);
  return uri;
}

function partOf(data: Json, isWanted: (key: string) => boolean): UriData | undefined {
  // "heritable" only lists the other keys.
  const entries = Object.entries(data).filter(
    ([key, value]) =>
      isWanted(key) && (key === 'source' ? typeof value === 'string' : key !== 'heritable' && value !== null),
  );
  return entries.length > 0 ? Object.fromEntries(entries.map(([key, value]) => [key, datumOf(value, 0)])) : undefined;
}

/** As in Heritrix, an array becomes a set. */
function datumOf(value: unknown, depth: number): Datum {
  if (typeof value !== 'object' || value === null) return value as Datum;
  if (depth === MAX_DEPTH) throw new Error(`its heritable data has more than ${MAX_DEPTH} levels`);
  if (Array.isArray(value)) return { set: [...new Set(value)].map((item) => datumOf(item, depth + 1)) };
  return { map: Object.entries(value).map(([key, item]) => [key, datumOf(item, depth + 1)]) };
}

/** In the order that Heritrix sends them. */
function headersOf(headers: Json): [string, string][] {
  const names = Object.keys(headers).filter((name) => !name.startsWith(':') && !DROPPED_HEADERS.includes(name));
  names.sort((a, b) => hashBucket(a, names.length) - hashBucket(b, names.length));
  return names.map((name) => [name, textAt(headers, name)]);
}

const isTrue = (value: unknown): boolean => value === true || (typeof value === 'string' && /^true$/i.test(value));

function textAt(json: Json, key: string): string {
  const value = json[key];
  if (typeof value !== 'string') throw new Error(`"${key.slice(0, 100)}" is not a string`);
  return value;
}

function objectAt(json: Json, key: string): Json {
  const value = json[key];
  if (typeof value !== 'object' || value === null || Array.isArray(value)) throw new Error(`"${key}" is not an object`);
  return value as Json;
}
