import type { Declaration } from '../declare/declaration.js';
import { markerRemedy } from '../marker-remedy.js';
import { ConfigError, problemOf, ValueError, type Origin, type Problem } from '../problem.js';
import { AlreadyReported, elementOrigins } from '../property-path.js';
import { ElementErrors } from '../values/collection-types.js';
import type { BeanRecord } from './bean-record.js';

/** The problems and notes of one build. */
export class Findings {
  readonly problems: Problem[] = [];
  readonly notes: Problem[] = [];

  /** Records a thrown fault. `raw` is the value at fault, whose elements may have lines of their own. */
  fault(error: unknown, record: BeanRecord, origin: Origin, subject?: string, raw?: unknown): void {
    record.faulty = true;
    if (error instanceof AlreadyReported) return;
    if (error instanceof ConfigError) this.problems.push(...error.problems);
    else if (error instanceof ElementErrors && (Array.isArray(raw) || raw instanceof Map)) {
      const [keys, values] = [[...raw.keys()] as unknown[], [...raw.values()] as unknown[]];
      for (const { position, error: each } of error.faults) {
        const where = elementOrigins.get(raw)?.[position] ?? origin;
        this.fault(each, record, where, `${subject}[${String(keys[position])}]`, values[position]);
      }
    } else {
      const problem = problemOf(error, origin, record.label, subject);
      this.problems.push({ ...problem, remedy: markerRemedy(raw) ?? problem.remedy });
    }
  }

  warn(error: ValueError, record: BeanRecord, origin: Origin, subject?: string): void {
    this.notes.push({ ...problemOf(error, origin, record.label, subject), kind: 'warning' });
  }

  /** Notes what a user should know about a value that loaded. */
  review(setting: Declaration, raw: unknown, record: BeanRecord, origin: Origin, subject: string): void {
    if (setting.kind === 'ignored') {
      this.notes.push({
        ...origin,
        bean: record.label,
        message: `${subject} has no meaning here. ${setting.doc}`,
        kind: 'ignored',
      });
    } else if (/\b(string|pattern)$/.test(setting.type.name) && setting.options.keepsSpaces !== false) {
      (Array.isArray(raw) ? raw : [raw]).forEach((text: unknown, position) => {
        if (typeof text !== 'string' || text === text.trim() || !/^.+$/.test(text.trim())) return;
        const message = `${JSON.stringify(text)} starts or ends with white space, which is part of the value, as in Heritrix`;
        const where = (Array.isArray(raw) && elementOrigins.get(raw)?.[position]) || origin;
        this.warn(new ValueError(message, 'Remove it unless it is meant.'), record, where, subject);
      });
    }
  }
}
