import type { SettingDescription } from '../container/index.js';
import { simpleName } from '../java/index.js';

/** JSON, with Java's largest long in full, which a double cannot hold. */
export function exactJson(value: unknown, indent?: number): string {
  const rounded = new RegExp(`(?<![\\w"])${2 ** 63}(?![\\w"])`, 'g');
  return JSON.stringify(value, undefined, indent).replace(rounded, String(2n ** 63n - 1n));
}

/** Empty where there is nothing to show. */
export function defaultText({ default: value, type, kind }: SettingDescription): string {
  if (value === null || value === '' || kind === 'autowired') return '';
  if (typeof value === 'object' && Object.keys(value).length === 0) return '';
  const holdsBeans = /\b[A-Z][a-z]\w*$/.test(type) && !type.includes('|');
  if (holdsBeans && type.startsWith('map')) return Object.keys(value as object).join(', ');
  if (holdsBeans)
    return [value]
      .flat()
      .map((name) => simpleName(String(name)))
      .join(', ');
  return typeof value === 'string' ? value : exactJson(value);
}

/** The type, and what else sets the property apart. */
export function typeText({ type, kind }: SettingDescription): string {
  const mark = { setting: '', perUri: ', per URI', autowired: ', autowired', ignored: '', unsupported: '' }[kind];
  return type.replace(/^optional /, '') + mark;
}

export function meaningText({ kind, doc }: SettingDescription): string {
  if (kind === 'ignored') return `No meaning here. ${doc}`;
  return kind === 'unsupported' ? `Only the default works. ${doc}` : doc;
}
