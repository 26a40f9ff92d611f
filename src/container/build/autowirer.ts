import { Autowired } from '../declare/autowired.js';
import { resolveType, simpleNameOf, type BeanType } from '../declare/bean.js';
import { settingsOf, type Declaration } from '../declare/declaration.js';
import { ValueError } from '../problem.js';
import { AlreadyReported, faultySettings } from '../property-path.js';
import { FAULTY, type BeanRecord } from './bean-record.js';
import type { Wiring } from './wiring.js';

/** Fills the settings that a config leaves open: by annotation, and as the `autowire` attribute asks. */
export class Autowirer {
  private readonly candidatesByType = new Map<BeanType<unknown>, BeanRecord[]>();

  constructor(private readonly wiring: Wiring) {}

  /** `explicit` holds the settings that the definition sets itself. */
  wire(record: BeanRecord, explicit: ReadonlySet<Declaration>): void {
    for (const [name, setting] of settingsOf(record.instance!)) {
      if (explicit.has(setting) || setting.isSet || setting.kind === 'ignored' || setting.kind === 'unsupported')
        continue;
      try {
        const value =
          this.byAttribute(record, name, setting) ??
          (setting instanceof Autowired ? this.byAnnotation(record, name, setting) : undefined);
        if (value !== undefined) setting.fill(value);
      } catch (error) {
        faultySettings.add(setting);
        this.wiring.findings.fault(error, record, record.origin, name);
      }
    }
  }

  private byAttribute(record: BeanRecord, name: string, { type }: Declaration): unknown {
    const mode = record.definition.autowire;
    if (mode === 'byName') {
      // Spring leaves text, numbers and the like alone.
      const isSimple =
        !type.holds && !/^(optional )?(list of|set of|map of|properties|path|file|text source)/.test(type.name);
      const named = isSimple ? undefined : this.wiring.find(name);
      return named && named !== record ? this.valueOf(named, record) : undefined;
    }
    if (mode !== 'byType' || !type.holds) return undefined;
    const wanted = resolveType(type.holds.type);
    if (!type.holds.many) return this.one(record, wanted);
    const all = this.candidates(wanted).filter((other) => other !== record);
    if (all.length === 0) return undefined;
    const entries = all.map((other) => [other.name, this.valueOf(other, record)] as const);
    return type.holds.many === 'map' ? new Map(entries) : entries.map(([, value]) => value);
  }

  private byAnnotation(record: BeanRecord, name: string, setting: Autowired<unknown>): unknown {
    const wanted = resolveType(setting.wanted);
    const { all, optional, otherwise, qualifier } = setting.wiring;
    if (all) return this.candidates(wanted).flatMap((other) => (other === record ? [] : [this.valueOf(other, record)]));
    const value = this.one(record, wanted, name, qualifier) ?? otherwise?.();
    if (value !== undefined || optional) return value;
    // The bean that is missed may be one whose class is unknown, or in a file that could not be read.
    if (this.wiring.hasGaps) throw new AlreadyReported();
    const which = qualifier === undefined ? '' : ` named "${qualifier}"`;
    throw new ValueError(
      `needs a ${simpleNameOf(wanted)}${which}, and the config has none`,
      `Add one as a top-level bean, or set <property name="${name}" ref="…"/>.`,
    );
  }

  private one(record: BeanRecord, wanted: BeanType<unknown>, name?: string, qualifier?: string): unknown {
    let found = this.candidates(wanted);
    if (qualifier !== undefined) {
      found = found.filter(
        (other) => other === this.wiring.find(qualifier) || other.definition.qualifiers?.includes(qualifier),
      );
    }
    // A bean is offered to itself only when there is no other.
    if (found.length > 1) found = found.filter((other) => other !== record);
    if (found.length === 0) return undefined;
    const primaries = found.filter((other) => other.definition.primary);
    const named = name === undefined ? undefined : this.wiring.find(name);
    const chosen =
      found.length === 1 ? found : primaries.length > 0 ? primaries : found.filter((other) => other === named);
    if (chosen.length === 1) return this.valueOf(chosen[0]!, record);
    if (named && !named.instance) throw new AlreadyReported();
    throw new ValueError(
      `needs one ${simpleNameOf(wanted)}, but the config has ${found.length}: ${found.map((other) => other.name).join(', ')}`,
      'Choose one with <property ref="…">, or mark the others autowire-candidate="false".',
    );
  }

  private candidates(wanted: BeanType<unknown>): BeanRecord[] {
    let found = this.candidatesByType.get(wanted);
    if (!found) {
      found = [...this.wiring.topLevel.values()].filter(
        ({ instance, definition }) => definition.candidate !== false && instance instanceof wanted,
      );
      this.candidatesByType.set(wanted, found);
    }
    return found;
  }

  private valueOf(other: BeanRecord, asker: BeanRecord): unknown {
    const value = this.wiring.valueOf(other, asker.label);
    if (value === FAULTY) throw new AlreadyReported();
    return value;
  }
}
