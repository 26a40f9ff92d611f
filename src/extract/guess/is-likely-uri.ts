import tables from './guess-tables.json' with { type: 'json' };

const MEDIA_TYPES = new Set(tables.mediaTypes);
const ELEMENTS = new Set(tables.elements);
const TRUSTED_EXTENSIONS = new Set(tables.trustedExtensions);

const WITH_HOST = /^(?:https?:)?\/\/([^<>\t-\r /]+)(?:\/[^<>\t-\r ]*)?$/i;
const NAME = String.raw`[\t-\r \w-]+`;
const FOLDERS = String.raw`(?:\.?\/)?(?:(?:${NAME}|\.\.)\/)*`;
const FILE = String.raw`${NAME}(?:(\.[a-z\d]{2,5})|\.[\w-]+(\.[a-z\d]{2,5})?)?`;
const PARAMETER = String.raw`[a-z_]+=(?:[\w/.-]|%[\da-f]{2})*`;
const RELATIVE = new RegExp(String.raw`^${FOLDERS}(?:${FILE})?(?:\?${PARAMETER}(?:&${PARAMETER})*)?(?:#[\w-]+)?$`, 'i');
const TYPE_OR_NUMBER = /^(?:(?:text|application)\/[^/]+|\d+(?:\.\d+)*)$/;
const SELECTOR = /^(\w+)\.[^./]+$/;

/** Heritrix's guess at whether a string that may be anything is a link. */
export function isLikelyUri(text: string): boolean {
  if (!text.includes('.') && !text.includes('/')) return false;
  const host = WITH_HOST.exec(text)?.[1];
  if (host !== undefined) return host.slice(1, -1).includes('.');
  const relative = RELATIVE.exec(text);
  if (relative === null) return false;
  const [, onlyExtension, secondExtension] = relative;
  const isTrusted = TRUSTED_EXTENSIONS.has(onlyExtension ?? secondExtension ?? '');
  if (!isTrusted && (secondExtension !== undefined || readsAsWords(text))) return false;
  if (TYPE_OR_NUMBER.test(text) || MEDIA_TYPES.has(text)) return false;
  return !ELEMENTS.has(SELECTOR.exec(text)?.[1]?.toLowerCase() ?? '');
}

/** Heritrix quirk: white space goes unnoticed if line breaks stand in more than one run of it. */
function readsAsWords(text: string): boolean {
  const runs = text.match(/[\t-\r ]+/g);
  return runs !== null && runs.filter((run) => /[\n\r]/.test(run)).length <= 1;
}
