import { settingsOf } from '../declare/declaration.js';
import { ConfigPath } from '../paths/config-path.js';
import { ValueError } from '../problem.js';
import type { BeanRecord } from './bean-record.js';
import type { Findings } from './findings.js';

/** Warns of each path whose own base would lead elsewhere than the folder that its bean puts it under. */
export function noteUnusedBases(record: BeanRecord, findings: Findings): void {
  for (const [name, { options, beans }] of settingsOf(record.instance!)) {
    const folder = options.under?.peek();
    if (!(folder instanceof ConfigPath)) continue;
    for (const path of beans) {
      if (!(path instanceof ConfigPath) || !path.base.value || path.resolve() === path.under(folder).resolve())
        continue;
      const message = `its base is not used, because a relative path here starts from the folder of ${record.label}`;
      findings.warn(
        new ValueError(message, 'Write the whole path instead.'),
        record,
        path.base.origin ?? record.origin,
        name,
      );
    }
  }
}
