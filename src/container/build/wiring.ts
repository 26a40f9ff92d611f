import { classNameOf } from '../declare/bean.js';
import { settingsOf, type Declaration } from '../declare/declaration.js';
import { findSetting } from '../declare/find-setting.js';
import { didYouMean } from '../did-you-mean.js';
import { ValueFactory } from '../helpers/value-factories.js';
import {
  asDefaults,
  canonicalName,
  isPlainText,
  visitValues,
  type BeanDefinition,
  type ConfigModel,
  type PropertyValue,
} from '../model.js';
import { withParents } from '../parent-definitions.js';
import { ConfigPath, type PathContext } from '../paths/config-path.js';
import { ValueError, type Origin } from '../problem.js';
import { AlreadyReported, faultySettings, findTarget, withElement, type Target } from '../property-path.js';
import type { Registry } from '../registry.js';
import { Autowirer } from './autowirer.js';
import { FAULTY, labelOf, type BeanRecord } from './bean-record.js';
import { argumentsAsProperties } from './constructor-arguments.js';
import { construct } from './construct.js';
import { Findings } from './findings.js';
import { OverrideClaims } from './override-claims.js';
import { ValueResolver } from './value-resolver.js';

const MOST_BEANS = 1_000_000;

/**
 * Builds the object graph. Every top-level bean is constructed before any is wired, so cycles are harmless.
 * A bean is then wired when it is first asked for, as in Spring, so that an expression sees its final values.
 */
export class Wiring {
  readonly findings = new Findings();
  readonly topLevel = new Map<string, BeanRecord>();
  readonly records = new Map<object, BeanRecord>();
  readonly paths: PathContext;
  /** Whether some bean of the config could not be made. */
  hasGaps: boolean;
  wiredCount = 0;
  private readonly autowirer = new Autowirer(this);
  private readonly resolver = new ValueResolver(this);
  private readonly claims = new OverrideClaims(this.findings);
  private readonly openPrototypes = new Set<BeanRecord>();
  private innerCount = 0;

  constructor(
    readonly model: ConfigModel,
    private readonly registry: Registry,
  ) {
    this.paths = { jobDir: model.jobDir };
    this.hasGaps = model.incomplete ?? false;
  }

  /** Constructs a top-level bean. `instance` is given for one that the config does not define. */
  define(name: string, definition: BeanDefinition, instance?: object): BeanRecord {
    const record = this.construct(name, undefined, definition, instance);
    this.topLevel.set(name, record);
    if (!record.instance) this.hasGaps = true;
    return record;
  }

  find(name: string): BeanRecord | undefined {
    return this.topLevel.get(canonicalName(this.model, name));
  }

  requireRecord(name: string): BeanRecord {
    const record = this.find(name);
    if (record) return record;
    if (this.model.incomplete) throw new AlreadyReported();
    if (this.model.beans.get(canonicalName(this.model, name))?.abstract) {
      throw new ValueError(`the bean "${name}" is abstract`, 'Use it only as a parent, or remove abstract="true".');
    }
    const known = [...this.topLevel.keys(), ...this.model.aliases.keys()];
    throw new ValueError(
      `there is no bean "${name}"`,
      didYouMean(name, known) ?? 'Define it at the top level, and check that it is not commented out.',
    );
  }

  /** The value of a named bean. `label` names the place where it is used. */
  require(name: string, label: string): unknown {
    const value = this.valueOf(this.requireRecord(name), label);
    if (value === FAULTY) throw new AlreadyReported();
    return value;
  }

  valueOf(record: BeanRecord, label: string): unknown {
    if (!record.definition.prototype || !record.instance) return this.wire(record);
    if (this.openPrototypes.has(record)) throw new ValueError(`the prototype "${record.name}" contains itself`);
    this.openPrototypes.add(record);
    const properties = asDefaults(record.definition.properties);
    const value = this.inner({ ...record.definition, id: record.name, parent: undefined, properties }, label);
    this.openPrototypes.delete(record);
    return value;
  }

  inner(definition: BeanDefinition, label: string): unknown {
    if (++this.innerCount > MOST_BEANS) throw new RangeError('too many beans');
    const name =
      definition.id ?? `${definition.className ?? `${definition.parent}$child`}#${this.innerCount.toString(16)}`;
    return this.wire(this.construct(name, label, definition));
  }

  /** Takes in the beans that a default or a conversion made. */
  adopt(beans: Iterable<object>, label: string, origin: Origin, indexed = false): void {
    [...beans].forEach((bean, index) => {
      if (this.records.has(bean)) return;
      const name = `${classNameOf(bean)}#${(++this.innerCount).toString(16)}`;
      this.wire(
        this.construct(name, indexed ? `${label}[${index}]` : label, { origin, args: [], properties: [] }, bean),
      );
    });
  }

  /** Sets a property or a path below a bean. Throws if the path or the value is at fault. */
  assign(owner: BeanRecord, target: Target, raw: unknown, origin: Origin): void {
    const { bean, name, setting } = target;
    setting.assign(withElement(target, raw, origin), origin);
    this.adoptFrom(this.records.get(bean) ?? owner, name, setting);
  }

  private construct(name: string, label: string | undefined, own: BeanDefinition, given?: object): BeanRecord {
    let definition = own;
    let instance = given;
    let fault: unknown;
    try {
      definition = withParents(own, this.model);
      instance ??= construct(definition, this.registry);
    } catch (error) {
      fault = error;
    }
    const value = instance && !(instance instanceof ValueFactory) ? instance : FAULTY;
    const { origin } = definition;
    const record: BeanRecord = {
      name,
      label: label ?? labelOf(name, instance),
      origin,
      definition,
      instance,
      value,
      state: 'constructed',
      faulty: false,
    };
    if (!instance) this.findings.fault(fault, record, origin);
    else this.records.set(instance, record);
    if (instance && 'beanName' in instance) Reflect.set(instance, 'beanName', name);
    if (instance instanceof ConfigPath) instance.context = this.paths;
    return record;
  }

  private wire(record: BeanRecord): unknown {
    const { instance, definition } = record;
    if (record.state === 'wiring' && instance instanceof ValueFactory)
      throw new ValueError(`the value of "${record.label}" depends on itself`);
    if (record.state !== 'constructed') return record.value;
    record.state = 'wiring';
    for (const name of definition.dependsOn ?? [])
      this.attempt(record, 'depends-on', () => this.require(name, record.label));
    if (instance) this.populate(record, instance);
    else this.searchInside(record);
    if (instance instanceof ValueFactory && !record.faulty) {
      this.attempt(
        record,
        undefined,
        () => (record.value = instance.product((name) => this.require(name, record.label))),
      );
    }
    record.state = 'wired';
    this.wiredCount++;
    return record.value;
  }

  /** A bean that could not be made may hold further unknown classes. Its other values no longer matter. */
  private searchInside({ definition, label }: BeanRecord): void {
    visitValues(definition, (node) => {
      if (node.kind === 'bean') this.construct(label, label, node.definition);
    });
  }

  private populate(record: BeanRecord, instance: object): void {
    const properties = [...record.definition.properties];
    this.attempt(record, undefined, () =>
      properties.unshift(...argumentsAsProperties(instance, record.definition.args)),
    );
    const depthOf = ({ name }: PropertyValue) => name.replace(/\[[^\]]*\]/g, '.').split('.').length;
    const direct = properties.filter((property) => depthOf(property) === 1);
    const settings = new Map(direct.map((property) => [property, findSetting(instance, property.name)?.[1]]));
    const standing = this.claims.oneForEachSetting(record, settings);

    // Plain values come first, so that a bean in a cycle with this one finds them in place.
    const isPlain = ({ value }: PropertyValue) => isPlainText(value);
    for (const property of standing.filter(isPlain)) this.apply(record, property);
    this.autowirer.wire(record, new Set(direct.flatMap((property) => settings.get(property) ?? [])));
    for (const property of standing.filter((each) => !isPlain(each))) this.apply(record, property);
    for (const [name, setting] of settingsOf(instance)) this.adoptFrom(record, name, setting);
    const nested = properties.filter((property) => depthOf(property) > 1);
    for (const property of nested.sort((a, b) => depthOf(a) - depthOf(b))) this.apply(record, property);
  }

  private apply(record: BeanRecord, property: PropertyValue): void {
    const { name, value, origin, lenient } = property;
    const raw = this.resolver.resolve(value, record, name);
    let target: Target;
    try {
      target = findTarget(record.instance, name);
    } catch (error) {
      const subject = /[.[]/.test(name) ? name : undefined;
      if (lenient && error instanceof ValueError) this.findings.warn(error, record, origin, subject);
      else this.findings.fault(error, record, origin, subject);
      return;
    }
    const assignment = { owner: record, property };
    if (!this.claims.admits(target, assignment)) return;
    try {
      if (raw === FAULTY) throw new AlreadyReported();
      this.assign(record, target, raw, origin);
      this.findings.review(target.setting, raw, record, origin, name);
      for (const undone of this.claims.add(target, assignment, raw)) this.apply(undone.owner, undone.property);
    } catch (error) {
      faultySettings.add(target.setting);
      (this.records.get(target.bean) ?? record).faulty = true;
      this.findings.fault(error, record, origin, name, raw);
    }
  }

  private adoptFrom(record: BeanRecord, name: string, setting: Declaration): void {
    if (faultySettings.has(setting)) return;
    this.adopt(setting.beans, `${record.label}.${name}`, setting.origin ?? record.origin, Array.isArray(setting.raw));
  }

  private attempt(record: BeanRecord, subject: string | undefined, action: () => unknown): void {
    try {
      action();
    } catch (error) {
      if (error instanceof RangeError) throw error;
      this.findings.fault(error, record, record.origin, subject);
    }
  }
}
