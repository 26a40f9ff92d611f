import { classNameOf, definitionsOf, type ConfigModel, type ValueNode } from '../container/index.js';
import { StoredContentDigestHistory } from '../recrawl/index.js';

/** Gives a job in which `dedup` may be on the history that Heritrix's own beans would use, and that `import` fills. */
export function addDedupHistory(model: ConfigModel): void {
  const definitions = definitionsOf(model);
  const className = classNameOf(StoredContentDigestHistory);
  const mayBeOn = (value: ValueNode): boolean => value.kind !== 'text' || value.text.trim() !== 'false';
  const asksForIt = ({ name, value }: { name: string; value: ValueNode }): boolean =>
    value.kind === 'map'
      ? value.entries.some(([key]) => key.trim() === 'improvements.dedup')
      : name === 'dedup' && mayBeOn(value);
  const properties = [
    ...definitions.flatMap((each) => each.properties),
    ...model.strayOverrides.map((each) => each.property),
  ];
  if (!properties.some(asksForIt) || definitions.some((each) => each.className === className)) return;
  model.beans.set('dedupHistory', { className, origin: { file: model.file, line: 0 }, args: [], properties: [] });
}
