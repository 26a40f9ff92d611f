import { listOf, mapOf, setting, string, valueType, ValueError, type ValueType } from '../../container/index.js';
import { compileSelector, type Selector } from '../rules/selector.js';

export const nodeSelector = valueType('selector', (raw) => compileSelector(string.convert(raw), 'nodes'));
export const valueSelector = valueType('selector', (raw) => compileSelector(string.convert(raw), 'anything'));

export const framesSetting = () =>
  setting<Selector[]>(listOf(nodeSelector), [], 'The way into nested frames: a selector for each, outermost first.');

/** A map whose keys become names of elements. A bad key is reported like a bad value, with the line of its entry. */
export function namedEntries<T>(
  type: ValueType<T>,
  faultOf: (name: string) => string | undefined,
): ValueType<Map<string, T>> {
  const entries = mapOf(
    valueType(type.name, (raw) => {
      if (raw instanceof ValueError) throw raw;
      return type.convert(raw);
    }),
  );
  const plain = mapOf(valueType('any', (raw) => raw));
  return valueType(entries.name, (raw) => {
    const marked = [...plain.convert(raw)].map(([name, value]) => {
      const fault = faultOf(name);
      return [name, fault === undefined ? value : new ValueError(fault)] as const;
    });
    return entries.convert(new Map(marked));
  });
}
