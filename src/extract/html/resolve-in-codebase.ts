import { javaTrim } from '../../java/index.js';
import { removeDotSegments, Uri, UriError } from '../../uri/index.js';

const PARTS = /^(?:([a-z][a-z\d+.-]*:)?(\/\/[^/?]*))?([^?]*)([^]*)$/i;
const OPAQUE = /^[a-z][a-z\d+.-]*:[^/]/i;
const ESCAPED_IN_HOST = /[^\0-$&-\x7f]+/g;
const ESCAPED_IN_PATH = /[^\w!$&'()*,\-./:;=@~]+/g;
const ESCAPED_IN_QUERY = /[^\w!$&'()*+,\-./:;=?@~]+/g;

/**
 * Heritrix quirk: a resource under a codebase is taken as unescaped text, so its percent signs are escaped again, a
 * backslash is no slash, and a host beyond ASCII is lost.
 * @throws UriError
 */
export function resolveInCodebase(codebase: Uri, resource: string): string {
  const ownScheme = `${codebase.scheme}:`;
  let text = javaTrim(resource).replace(/#[^]*/, '');
  if (OPAQUE.test(text)) {
    if (!text.startsWith(ownScheme)) return text.replace(ESCAPED_IN_QUERY, escapeRun);
    text = `./${text.slice(ownScheme.length)}`;
  }
  const parts = PARTS.exec(text)!;
  const scheme = parts[1] ?? '';
  const host = (parts[2] ?? '').replace(ESCAPED_IN_HOST, escapeRun);
  const path = parts[3]!.replace(ESCAPED_IN_PATH, escapeRun);
  const query = parts[4]!.replace(ESCAPED_IN_QUERY, escapeRun);
  try {
    return Uri.resolve(codebase, scheme + host + path + query).href;
  } catch (error) {
    // Heritrix notices other faults only when it adds the link.
    if (!(error instanceof UriError) || error.message === 'invalid port number') throw error;
    return host === '' ? path + query : (scheme.toLowerCase() || ownScheme) + host + removeDotSegments(path) + query;
  }
}

function escapeRun(run: string): string {
  return encodeURIComponent(run.replace(/\p{Surrogate}/gu, '?'));
}
