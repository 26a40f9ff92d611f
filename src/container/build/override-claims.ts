import type { Declaration } from '../declare/declaration.js';
import { isPlainText, overrules, Rank, type PropertyValue, type ValueNode } from '../model.js';
import { ValueError } from '../problem.js';
import type { Target } from '../property-path.js';
import type { BeanRecord } from './bean-record.js';
import type { Findings } from './findings.js';

interface Assignment {
  readonly owner: BeanRecord;
  readonly property: PropertyValue;
}

/** An override's hold on one step of its path. */
interface Claim extends Assignment {
  readonly keys: readonly string[];
  readonly isLastStep: boolean;
  readonly raw: unknown;
}

const startsWith = (keys: readonly string[], start: readonly string[]) => start.every((key, at) => key === keys[at]);
const isSameValue = (a: ValueNode, b: ValueNode) => a === b || (isPlainText(a) && isPlainText(b) && a.text === b.text);

/** Several paths can lead to one setting, and they are set in the order of wiring, not in that of their ranks. */
export class OverrideClaims {
  private readonly claims = new Map<Declaration, Claim[]>();
  private readonly losers = new Set<PropertyValue>();

  constructor(private readonly findings: Findings) {}

  /** Of a bean's properties that spell one setting, the last stands unless it is overruled. Unknown ones all stand. */
  oneForEachSetting(owner: BeanRecord, settings: ReadonlyMap<PropertyValue, Declaration | undefined>): PropertyValue[] {
    const winners = new Map<Declaration | undefined, PropertyValue>();
    for (const [property, setting] of settings) {
      const earlier = winners.get(setting);
      if (setting && !(earlier && overrules(earlier, property))) winners.set(setting, property);
    }
    const standing: PropertyValue[] = [];
    for (const [property, setting] of settings) {
      const winner = winners.get(setting) ?? property;
      if (winner === property) standing.push(property);
      else this.noteLoss({ owner, property }, { owner, property: winner });
    }
    return standing;
  }

  /** False if a higher rank has set the target. It may have done so as text, which became a path or a source. */
  admits(target: Target, assignment: Assignment): boolean {
    const { via, setting } = target;
    const asText =
      via && !setting.isSet ? this.covering(via).filter(({ raw }) => [raw].flat().includes(setting.raw)) : [];
    const winner = [...this.covering(target), ...asText].find(({ property }) =>
      overrules(property, assignment.property),
    );
    if (winner) this.noteLoss(assignment, winner);
    return !winner;
  }

  /** Notes an assignment. Returns those of higher rank that it has undone by replacing what they are part of. */
  add(target: Target, assignment: Assignment, raw: unknown): Assignment[] {
    const within = this.claims.get(target.setting)?.filter(({ keys }) => startsWith(keys, target.keys)) ?? [];
    const same = within.findLast(({ keys, isLastStep }) => isLastStep && keys.length === target.keys.length);
    if (same) this.noteLoss(same, assignment);
    for (let step: Target | undefined = target; step && assignment.property.rank; step = step.via) {
      if (!this.claims.has(step.setting)) this.claims.set(step.setting, []);
      this.claims.get(step.setting)!.push({ ...assignment, keys: step.keys, isLastStep: step === target, raw });
    }
    return within.filter(({ property }) => overrules(property, assignment.property));
  }

  /** Warns unless the loser is meant to give way, as a bean's own value is to an override, and both are to `--set`. */
  private noteLoss({ owner, property }: Assignment, winner: Assignment): void {
    if (property.distance || isSameValue(property.value, winner.property.value) || this.losers.has(property)) return;
    this.losers.add(property);
    const [rank, winning] = [property.rank ?? 0, winner.property.rank ?? 0];
    const warn = (cause: string, remedy?: string): void =>
      this.findings.warn(
        new ValueError(`the value is not used, ${cause}`, remedy),
        owner,
        property.origin,
        property.name,
      );
    if (rank === Rank.Config && winning <= Rank.Config)
      warn(`because ${winner.owner.label}.${winner.property.name} names the same setting`, 'Remove one of the two.');
    else if (rank >= Rank.Command && winning === Rank.Fixed) warn('because this command needs its own');
  }

  private covering({ setting, keys }: Target): Claim[] {
    return this.claims.get(setting)?.filter((claim) => claim.isLastStep && startsWith(keys, claim.keys)) ?? [];
  }
}
