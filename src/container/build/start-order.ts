import { beansIn, settingsOf } from '../declare/declaration.js';
import { ValueFactory } from '../helpers/value-factories.js';
import { faultySettings } from '../property-path.js';
import { Sheet } from '../sheets/sheet.js';
import type { BeanRecord } from './bean-record.js';
import type { Wiring } from './wiring.js';

/** The beans in use, in the order of the config, but each after those that it depends on unless they form a cycle. */
export function startOrder(wiring: Wiring): BeanRecord[] {
  const ordered: BeanRecord[] = [];
  const seen = new Set<BeanRecord>();
  const visit = (record: BeanRecord | undefined): void => {
    if (!record?.instance || record.state !== 'wired' || seen.has(record)) return;
    seen.add(record);
    const { instance } = record;
    for (const name of record.definition.dependsOn ?? []) visit(wiring.find(name));
    // Spring learns of autowired dependencies before those that the config spells out.
    const settings = [...settingsOf(instance).values()].filter((setting) => !faultySettings.has(setting));
    const rank = ({ kind, isSet }: (typeof settings)[number]) => (kind === 'autowired' && !isSet ? 0 : 1);
    const held = settings.sort((a, b) => rank(a) - rank(b)).flatMap((setting) => [...setting.beans]);
    if (instance instanceof Sheet) held.push(...beansIn(instance.values));
    for (const bean of held) visit(wiring.records.get(bean));
    if (!(instance instanceof ValueFactory)) ordered.push(record);
  };
  for (const record of wiring.topLevel.values()) visit(record);
  return ordered;
}
