import type { Declaration } from '../declare/declaration.js';
import type { PropertyValue } from '../model.js';
import { ValueError } from '../problem.js';
import type { Target } from '../property-path.js';
import type { BeanRecord } from './bean-record.js';
import type { Findings } from './findings.js';

interface Claim {
  readonly keys: readonly string[];
  readonly owner: BeanRecord;
  readonly property: PropertyValue;
}

/** Several paths can lead to one setting, and they are set in the order of wiring, not in that of writing. */
export class OverrideClaims {
  private readonly claims = new Map<Declaration, Claim[]>();

  constructor(private readonly findings: Findings) {}

  /** Whether the command line has set the target, or something on the way to it. */
  isOverruled(target: Target, { override }: PropertyValue): boolean {
    if (override === 'command') return false;
    for (let step: Target | undefined = target; step; step = step.via) {
      if (this.covering(step).some(({ property }) => property.override === 'command')) return true;
    }
    return false;
  }

  /** Notes an assignment, and warns of an override that it undoes. The command line is meant to undo the config's. */
  add(target: Target, owner: BeanRecord, property: PropertyValue): void {
    const { keys, setting } = target;
    const undone = this.covering(target).findLast((claim) => claim.keys.length === keys.length);
    if (undone && (property.override !== 'command' || undone.property.override === 'command')) {
      const message = `the value is not used, because ${owner.label}.${property.name} names the same setting`;
      const error = new ValueError(message, 'Remove one of the two.');
      this.findings.warn(error, undone.owner, undone.property.origin, undone.property.name);
    }
    if (!property.override) return;
    if (!this.claims.has(setting)) this.claims.set(setting, []);
    this.claims.get(setting)!.push({ keys, owner, property });
  }

  private covering({ setting, keys }: Target): Claim[] {
    return this.claims.get(setting)?.filter((claim) => claim.keys.every((key, at) => key === keys[at])) ?? [];
  }
}
