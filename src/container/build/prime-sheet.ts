import { simpleNameOf } from '../declare/bean.js';
import { settingsOf } from '../declare/declaration.js';
import { PerUri } from '../declare/per-uri.js';
import { ValueError, type Origin } from '../problem.js';
import { elementOrigins, findTarget } from '../property-path.js';
import type { Sheet } from '../sheets/sheet.js';
import type { BeanRecord } from './bean-record.js';
import type { Wiring } from './wiring.js';

/** Ties each entry of a sheet to its setting, and converts its value. Earlier entries are dropped. */
export function primeSheet(sheet: Sheet, wiring: Wiring): void {
  const record = wiring.records.get(sheet)!;
  const origins = elementOrigins.get(sheet.map.raw as object);
  for (const earlier of [...sheet.values.keys()]) sheet.remove(earlier);
  [...sheet.map.value].forEach(([path, raw], position) => {
    const origin = origins?.[position] ?? sheet.map.origin ?? record.origin;
    try {
      primeEntry(sheet, record, path, raw, origin, wiring);
    } catch (error) {
      wiring.findings.fault(error, record, origin, path, raw);
    }
  });
}

function primeEntry(
  sheet: Sheet,
  record: BeanRecord,
  path: string,
  raw: unknown,
  origin: Origin,
  wiring: Wiring,
): void {
  const [, beanName, rest] = /^([^.]+)\.(.+)$/.exec(path.trim()) ?? [];
  if (beanName === undefined || rest === undefined)
    throw new ValueError('the key does not name a bean and a property', 'Write it like fetchHttp.timeoutSeconds.');
  const { bean, name, setting, keys } = findTarget(wiring.require(beanName, record.label), rest);
  if (keys.length > 0) throw new ValueError('a sheet cannot set a single element', `Give the whole of ${name}.`);
  const perUriNames = [...settingsOf(bean)].flatMap(([each, { kind }]) => (kind === 'perUri' ? [each] : []));
  if (perUriNames.length === 0)
    throw new ValueError(`no property of ${simpleNameOf(bean)} can differ between URIs`, 'Set it on the bean itself.');

  // Heritrix checks the type of any property of a bean that takes overlays, but then looks up only the per-URI ones, by exact name.
  const written = rest.slice(rest.lastIndexOf('.') + 1);
  const isExact = written === name || setting.options.aliases?.includes(written);
  if (setting instanceof PerUri && isExact) {
    const made = new Set<object>();
    sheet.put(setting, raw, made);
    wiring.adopt(made, `${record.label}.map[${path}]`, origin);
  } else setting.convert(raw);

  if (setting.kind === 'ignored' || (setting instanceof PerUri && isExact))
    wiring.findings.review(setting, raw, record, origin, path);
  else {
    const remedy = isExact
      ? `Set it on the bean itself. A sheet can set ${perUriNames.join(', ')}.`
      : `Write it as ${name}.`;
    wiring.findings.warn(
      new ValueError('this has no effect in a sheet, here as in Heritrix', remedy),
      record,
      origin,
      path,
    );
  }
}
