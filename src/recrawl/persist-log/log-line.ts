// A line of a persist log is a URI's key and, in base 64, a Java-serialized map of what Heritrix knew about it.
import type { PastFetch } from '../../crawl/index.js';
import { deserialize, serialize, type JavaValue } from '../../java/index.js';
import { LASTING_HEADERS, type UriHistory } from '../uri-history.js';

const FETCH_FIELDS = [
  ['status', 'status', 'number'],
  ['fetchBegan', 'fetch-began-time', 'bigint'],
  ['digest', 'content-digest', 'string'],
  ['etag', 'etag', 'string'],
  ['lastModified', 'last-modified', 'string'],
  ['referenceLength', 'reference-length', 'bigint'],
  ['writeTag', 'write-tag', 'string'],
  ['framing', 'inheritrix-framing', 'string'],
] as const;

export function formatLogLine(key: string, { fetches, headers, annotations }: UriHistory): string {
  const data = new Map<JavaValue, JavaValue>([
    ['http-response-headers', new Map(Object.entries(headers))],
    ['annotations', new Set(annotations)],
  ]);
  // Heritrix reads the second place without checking that there is one.
  if (fetches.length > 0)
    data.set('fetch-history', [...fetches.map(fetchToMap), ...(fetches.length < 2 ? [null] : [])]);
  return `${key} ${serialize(data).toString('base64')}\n`;
}

export function parseLogLine(line: string): [key: string, history: UriHistory] {
  const fields = line.split(' ');
  if (fields.length !== 2) throw new Error('expected a key and a value, with one space between them');
  const data = deserialize(Buffer.from(fields[1]!, 'base64'));
  if (!(data instanceof Map)) throw new Error('the value is not a map');
  const [fetches, headers, annotations] = ['fetch-history', 'http-response-headers', 'annotations'].map((name) =>
    data.get(name),
  );
  const history: UriHistory = { fetches: [], headers: {}, annotations: [] };
  for (const fetch of Array.isArray(fetches) ? fetches : []) {
    if (fetch instanceof Map) history.fetches.push(fetchFromMap(fetch));
  }
  for (const name of LASTING_HEADERS) {
    const value = headers instanceof Map ? headers.get(name) : undefined;
    if (typeof value === 'string') history.headers[name] = value;
  }
  if (annotations instanceof Set) history.annotations = [...annotations].filter((note) => typeof note === 'string');
  return [fields[0]!, history];
}

function fetchToMap(fetch: PastFetch): JavaValue {
  const map = new Map<JavaValue, JavaValue>();
  for (const [field, name, type] of FETCH_FIELDS) {
    const value = fetch[field];
    if (value !== undefined) map.set(name, type === 'bigint' ? BigInt(value) : value);
  }
  return map;
}

function fetchFromMap(map: Map<JavaValue, JavaValue>): PastFetch {
  const fields = FETCH_FIELDS.filter(([, name, type]) => typeof map.get(name) === type).map(
    ([field, name, type]) => [field, type === 'bigint' ? Number(map.get(name)) : map.get(name)] as const,
  );
  return { status: 0, fetchBegan: 0, ...Object.fromEntries(fields) };
}
