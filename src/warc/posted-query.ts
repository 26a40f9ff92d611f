import { unescape } from 'node:querystring';

const MAX_QUERY_CHARACTERS = 4096;

/** Replay tools find the reply to a POST or PUT under its URL with the body as a query. */
export interface PostedQuery {
  method: string;
  requestBody: string;
}

/** For a request as it was sent, by Webrecorder's rules. Nothing for other methods. */
export function postedQueryOf(request: Buffer): PostedQuery | undefined {
  const method = /^(POST|PUT) /.exec(request.toString('latin1', 0, 5))?.[1];
  if (method === undefined) return undefined;
  const end = request.indexOf('\r\n\r\n');
  const type = /^content-type: *(.*)/im.exec(request.toString('latin1', 0, end))?.[1] ?? '';
  return { method, requestBody: queryOf(type, request.subarray(end + 4)).slice(0, MAX_QUERY_CHARACTERS) };
}

function queryOf(type: string, body: Buffer): string {
  if (type.startsWith('application/x-www-form-urlencoded')) return unescape(body.toString().replaceAll('+', ' '));
  const isJson = type.startsWith('application/json');
  try {
    if (isJson || type.startsWith('text/plain')) return flattened(JSON.parse(body.toString()));
  } catch {
    if (isJson) return '';
  }
  return `__wb_post_data=${body.toString('base64')}`;
}

/** Each plain value under the nearest name, which gets a number when it repeats. Constants are spelled as in Python. */
function flattened(json: unknown): string {
  const [query, counts] = [new URLSearchParams(), new Map<string, number>()];
  const add = (value: unknown, name: string): void => {
    if (Array.isArray(value)) return value.forEach((item) => add(item, name));
    if (typeof value === 'object' && value) return Object.entries(value).forEach(([key, item]) => add(item, key));
    if (name === '') return;
    const count = (counts.get(name) ?? 0) + 1;
    counts.set(name, count);
    const text = value === null ? 'None' : typeof value === 'boolean' ? (value ? 'True' : 'False') : String(value);
    query.append(count === 1 ? name : `${name}.${count}_`, text);
  };
  add(json, '');
  return String(query).replaceAll('*', '%2A').replaceAll('%7E', '~');
}
