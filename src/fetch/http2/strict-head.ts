import { javaTrim } from '../../java/index.js';
import known from './known-headers.json' with { type: 'json' };
import { badReply, type Field, type Reply } from './link.js';

const STATUS_LINE = /^HTTP\/(1\.[01]|0\.9|2\.0) +(\d{1,3})(?: ([^\0-\x08\n-\x1f\x7f]*))?$/i;
const FIELD_LINE = /^([-\w!#$%&'*+.^`|~]+):([^\0-\x08\n-\x1f\x7f]*)$/;

let usualNames: ReadonlyMap<string, string> | undefined;

/**
 * Reads an HTTP/1 head as strictly as this fetcher does in Heritrix.
 * @throws HttpError
 */
export function parseStrictHead([statusLine = '', ...lines]: readonly string[]): Omit<Reply, 'body'> {
  const [, version, status, reason = ''] = STATUS_LINE.exec(statusLine) ?? [];
  if (Number(status ?? 0) < 100) throw badReply(`bad status line: ${statusLine.slice(0, 200)}`);
  const fields = lines.map((line) => {
    const match = FIELD_LINE.exec(line);
    if (match === null) throw badReply(`bad header: ${line.slice(0, 200)}`);
    return respelled(match[1]!, match[2]!);
  });
  return { version: version === '1.0' ? '1.0' : '1.1', status: Number(status), reason: javaTrim(reason), fields };
}

/** Heritrix quirk: well-known names, and values that start in a well-known way, are recorded in their usual case. */
function respelled(name: string, afterColon: string): Field {
  usualNames ??= new Map(known.names.split(' ').map((usual) => [usual.toLowerCase(), usual]));
  const usualName = afterColon.startsWith(' ') ? usualNames.get(name.toLowerCase()) : undefined;
  if (usualName === undefined) return [name, javaTrim(afterColon)];
  const values = (known.values as Record<string, string[]>)[name.toLowerCase()];
  const lowerCase = afterColon.slice(1).toLowerCase();
  const start = values?.findLast((value) => lowerCase.startsWith(value.toLowerCase())) ?? '';
  return [usualName, javaTrim(start + afterColon.slice(1 + start.length))];
}
