// The Netscape format, cookies.txt.
import type { Cookie } from './cookie.js';

export const COOKIE_FILE_HEAD = '# Heritrix Cookie File\n# This file is the Netscape cookies.txt format\n\n';

/**
 * Heritrix quirks: a loaded cookie is for its exact host whatever the second field says, an expiry of 0 lies in the
 * past, and a line with an empty value is faulty.
 */
export function* readCookieFile(
  lines: Iterable<string>,
  onFault: (message: string, isFatal: boolean) => void,
): Generator<Cookie> {
  let number = 0;
  for (const line of lines) {
    number++;
    if (line.startsWith('#HttpOnly_')) onFault(`line ${number} is a comment. Remove "#HttpOnly_" to load it`, false);
    if (/^\s*(#|$)/.test(line)) continue;
    const fields = line.split('\t').map((field) => field.trim());
    while (fields.at(-1) === '') fields.pop();
    const [domain, , path, secure, seconds, name, value] = fields as [string, ...string[]];
    if (fields.length !== 7) onFault(`line ${number} does not have 7 fields with tabs between them`, false);
    else if (!/^[-+]?\d+$/.test(seconds!)) onFault(`line ${number} has an expiry that is not a whole number`, true);
    else {
      if (Number(seconds) === 0) onFault(`line ${number} has expired. Write -1, not 0, for a session cookie`, false);
      yield {
        name: name!,
        value: value!,
        domain: domain.replace(/^\./, '').toLowerCase(),
        path: path!,
        isSecure: secure!.toLowerCase() === 'true',
        expires: Number(seconds) < 0 ? undefined : Number(seconds) * 1000,
      };
    }
  }
}

export function cookieLine({ domain, path, isSecure, expires, name, value }: Cookie): string {
  const seconds = expires === undefined ? -1 : Math.floor(expires / 1000);
  const fields = [domain, 'TRUE', path, isSecure ? 'TRUE' : 'FALSE', String(seconds), name, value];
  return `${fields.map((field) => field.replace(/[\t\r\n]/g, ' ')).join('\t')}\n`;
}
