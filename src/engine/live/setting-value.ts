import { ConfigPath, type Declaration } from '../../container/index.js';
import { JavaPattern } from '../../java/index.js';

/** Single precision holds 0.1 as 0.10000000149…, which Java prints as 0.1. */
function shortest(value: number): number {
  const roundings = Array.from({ length: 9 }, (_, index) => Number(value.toPrecision(index + 1)));
  return roundings.find((each) => Math.fround(each) === value) ?? value;
}

/** What Heritrix's getter gives: typed like the value in use where that is plain, and otherwise as configured. */
export function settingValue(setting: Declaration, overlaid: unknown, configured: unknown): unknown {
  if (overlaid === null) return null;
  const value = overlaid ?? setting.peek();
  const { name } = setting.type;
  if (typeof value === 'number' && /float|double/.test(name))
    return { is: 'real', value: overlaid === undefined ? configured : shortest(value) };
  if (typeof value === 'string' && name.includes(' | ')) return { is: 'constant', text: value };
  const isPlain = (each: unknown): boolean =>
    typeof each !== 'object' || each instanceof JavaPattern || each instanceof ConfigPath;
  const isList = Array.isArray(value) || value instanceof Set;
  const items = isList ? [...(value as Iterable<unknown>)] : [value];
  const isSameKind = Array.isArray(configured) === isList;
  return isSameKind && items.every(isPlain) ? value : configured;
}
