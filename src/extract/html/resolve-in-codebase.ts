import { javaTrim } from '../../java/index.js';
import { Uri, UriError } from '../../uri/index.js';

const PARTS = /^((?:[a-z][a-z\d+.-]*:)?\/\/[^/?#]*)?([^?#]*)(\?[^#]*)?(#[^]*)?$/i;
const OPAQUE = /^[a-z][a-z\d+.-]*:[^/]/i;
const ESCAPED_IN_PATH = /[^\w!$&'()*,\-./:;=@~]+/g;
const ESCAPED_IN_QUERY = /[^\w!$&'()*+,\-./:;=?@~]+/g;

/**
 * Heritrix quirk: a resource under a codebase is taken as unescaped text, so its percent signs are escaped again and a
 * backslash is no slash.
 * @throws UriError
 */
export function resolveInCodebase(codebase: Uri, resource: string): string {
  const text = javaTrim(resource);
  if (OPAQUE.test(text)) return text.replace(ESCAPED_IN_QUERY, escapeRun);
  const [, host = '', path = '', query = ''] = PARTS.exec(text)!;
  const escaped = host + path.replace(ESCAPED_IN_PATH, escapeRun) + query.replace(ESCAPED_IN_QUERY, escapeRun);
  try {
    return Uri.resolve(codebase, escaped).href;
  } catch (error) {
    // Heritrix notices other faults only when it adds the link.
    if (error instanceof UriError && error.message !== 'invalid port number') return escaped;
    throw error;
  }
}

function escapeRun(run: string): string {
  return encodeURIComponent(run.replace(/\p{Surrogate}/gu, '?'));
}
