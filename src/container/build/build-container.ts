import type { BeanClass, Report } from '../declare/bean.js';
import { settingsOf } from '../declare/declaration.js';
import { findSetting } from '../declare/find-setting.js';
import { ValueFactory } from '../helpers/value-factories.js';
import { canonicalName, definitionsOf, putProperty, type ConfigModel } from '../model.js';
import { ConfigPath } from '../paths/config-path.js';
import { ConfigError, inOrder, problemOf, ValueError, type Problem } from '../problem.js';
import { faultySettings } from '../property-path.js';
import type { Registry } from '../registry.js';
import { Sheet } from '../sheets/sheet.js';
import type { BeanRecord } from './bean-record.js';
import { Container } from './container.js';
import { primeSheet } from './prime-sheet.js';
import { startOrder } from './start-order.js';
import { noteUnusedBases } from './unused-bases.js';
import { Wiring } from './wiring.js';

export interface BuildOptions {
  /** Beans to add, by name, when the config has no top-level bean of their class. */
  readonly implicit?: Readonly<Record<string, BeanClass>>;
}

/** Makes and wires the beans of a config, without any I/O. Throws one `ConfigError` with every problem. */
export function buildContainer(model: ConfigModel, registry: Registry, options: BuildOptions = {}): Container {
  const wiring = new Wiring(model, registry);
  const { problems, notes } = wiring.findings;
  problems.push(...model.problems);
  notes.push(...model.notes);
  for (const [name, definition] of model.beans) if (!definition.abstract) wiring.define(name, definition);
  addImplicit(wiring, options.implicit ?? {});

  let ordered: BeanRecord[] = [];
  try {
    for (const record of wiring.topLevel.values()) {
      if (isMadeUnasked(record)) wiring.valueOf(record, record.label);
    }
    for (const [bean, { state }] of wiring.records)
      if (bean instanceof Sheet && state === 'wired') primeSheet(bean, wiring);
    ordered = startOrder(wiring);
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    problems.push({
      file: model.file,
      line: 0,
      message: 'the beans are too many, or refer to each other in too long a chain',
    });
  }
  for (const record of wiring.records.values()) if (record.state === 'wired') checkComplete(record, wiring);
  noteIdleBeans(wiring);
  const wasSound = problems.length === 0;
  for (const record of ordered) if (!record.faulty) validate(record, wiring, wasSound);

  if (problems.length === 0) {
    for (const record of ordered) noteUnusedBases(record, wiring.findings);
    return new Container(wiring, ordered);
  }
  // A marker that is an error needs no warning too.
  const advice = ({ file, line, remedy }: Problem) => `${file}:${line}:${remedy}`;
  const given = new Set(problems.map(advice));
  const further = notes.filter((note) => note.remedy === undefined || !given.has(advice(note)));
  throw new ConfigError(inOrder(problems, model.files), inOrder(further, model.files));
}

function isMadeUnasked({ definition, instance }: BeanRecord): boolean {
  if (definition.prototype) return instance instanceof Sheet;
  return !definition.lazy || (instance?.constructor as BeanClass | undefined)?.ignoresLazyInit === true;
}

/** Plain values and parents do their work without being made. */
function noteIdleBeans({ topLevel, model, findings }: Wiring): void {
  const idle = [...topLevel.values()].filter(
    ({ definition, state, instance }) =>
      definition.lazy &&
      !definition.prototype &&
      state === 'constructed' &&
      instance &&
      !(instance instanceof ValueFactory),
  );
  if (idle.length === 0) return;
  const parents = new Set(definitionsOf(model).map(({ parent }) => parent && canonicalName(model, parent)));
  const message = 'the bean is lazy and no other uses it, so it does nothing';
  for (const record of idle.filter(({ name }) => !parents.has(name)))
    findings.warn(new ValueError(message, 'If it should act, set lazy-init="false".'), record, record.origin);
}

function addImplicit(wiring: Wiring, implicit: Readonly<Record<string, BeanClass>>): void {
  const { model, findings } = wiring;
  const added = new Map<string, BeanRecord>();
  for (const [wanted, type] of Object.entries(implicit)) {
    if ([...wiring.topLevel.values()].some(({ instance }) => instance instanceof type)) continue;
    const name = wiring.find(wanted) ? `${wanted}#0` : wanted;
    added.set(
      name,
      wiring.define(name, { origin: { file: model.file, line: 0 }, args: [], properties: [] }, new type()),
    );
  }
  for (const { bean, property } of model.strayOverrides) {
    try {
      putProperty((added.get(bean) ?? wiring.requireRecord(bean)).definition.properties, property);
    } catch (error) {
      if (!(error instanceof ValueError)) continue;
      const problem = problemOf(error, property.origin, undefined, `${bean}.${property.name}`);
      if (property.lenient) findings.notes.push({ ...problem, kind: 'warning' });
      else findings.problems.push(problem);
    }
  }
}

function checkComplete(record: BeanRecord, { findings }: Wiring): void {
  for (const [name, setting] of settingsOf(record.instance!)) {
    if (!setting.options.required || setting.isSet || faultySettings.has(setting)) continue;
    findings.fault(new ValueError(`${name} must be set`, setting.doc), record, record.origin);
  }
  const bases = new Set<unknown>();
  for (let path = record.instance; path instanceof ConfigPath; path = path.base.value) {
    if (bases.has(path)) {
      findings.fault(new ValueError('the path is its own base'), record, record.origin);
      break;
    }
    bases.add(path);
  }
}

function validate(record: BeanRecord, { findings }: Wiring, wasSound: boolean): void {
  const bean = record.instance as { validate?: (report: Report) => void };
  try {
    bean.validate?.((message, settingName) => {
      const origin = settingName === undefined ? undefined : findSetting(bean, settingName)?.[1].origin;
      findings.fault(new ValueError(message), record, origin ?? record.origin);
    });
  } catch (error) {
    // In a graph with faults, a bean may trip over a neighbour that is not wired.
    if (wasSound || error instanceof ValueError || error instanceof ConfigError)
      findings.fault(error, record, record.origin);
  }
}
