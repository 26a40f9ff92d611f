import { javaTrim } from '../../java/index.js';

const SCHEME = /^([a-z][a-z\d+.-]*):/i;
const KNOWN_SCHEMES = new Set(['http', 'https', 'ftp', 'file', 'mailto']);
const PARTS = /^(?:\/\/(?!\/\/)([^/?#]*))?([^?#]*)([^]*)$/;
const HOST_AND_PORT = /^(?:\[[\da-f:.]+\]|(?!\[)[^:]*)(?::(?:\+?\d{1,9}|-1)?)?$/i;

/** The text of a `java.net.URL`, which repairs next to nothing, or undefined where Java refuses it. */
export function javaUrl(original: string, base?: string): string | undefined {
  const text = javaTrim(original).replace(/^url:/i, '');
  const named = SCHEME.exec(text)?.[1]?.toLowerCase();
  const baseScheme = base?.slice(0, base.indexOf(':'));
  const scheme = named ?? baseScheme;
  if (scheme === undefined || !KNOWN_SCHEMES.has(scheme)) return undefined;
  const [, authority, path = '', rest = ''] = PARTS.exec(named === undefined ? text : text.slice(named.length + 1))!;
  if (authority !== undefined) {
    const pieces = authority.split('@');
    if (pieces.length <= 2 && !HOST_AND_PORT.test(pieces.at(-1)!)) return undefined;
    return `${scheme}:${authority === '' ? '' : `//${authority}`}${path}${rest}`;
  }
  if (base === undefined || scheme !== baseScheme) return `${scheme}:${path}${rest}`;
  if (path === '' && !rest.startsWith('?')) return base + rest;
  const [, baseAuthority = '', basePath = ''] = PARTS.exec(base.slice(scheme.length + 1))!;
  const folder = basePath.slice(0, basePath.lastIndexOf('/') + 1);
  return `${scheme}://${baseAuthority}${path.startsWith('/') ? path : withoutDots(folder + path)}${rest}`;
}

/** Steps that would lead above the root stay. */
function withoutDots(path: string): string {
  const kept: string[] = [];
  const segments = path.split('/');
  for (const segment of segments) {
    if (segment === '..' && kept.length > 1 && kept.at(-1) !== '..') kept.pop();
    else if (segment !== '.') kept.push(segment);
  }
  return kept.join('/') + (segments.at(-1)!.endsWith('.') && kept.at(-1) !== segments.at(-1) ? '/' : '');
}
