import type { Origin, Problem } from './problem.js';
import type { LineMarks } from './xml/text-lines.js';

/** A config after all reading: plain data, from which every thread builds the same beans. */
export interface ConfigModel {
  /** The absolute path of the main config file. */
  readonly file: string;
  readonly jobDir: string;
  /** Every file that was read, the main one first. */
  readonly files: string[];
  readonly beans: Map<string, BeanDefinition>;
  readonly aliases: Map<string, string>;
  /** Overrides for beans that the config does not define. They may yet be implicit ones. */
  readonly strayOverrides: { readonly bean: string; readonly property: PropertyValue }[];
  /** The environment may hold secrets, so a model must not leave the process. */
  readonly variables: Variables;
  /** Faults found while reading. They are thrown together with those found while building. */
  readonly problems: Problem[];
  readonly notes: Problem[];
  /** A file could not be read, so a bean that seems to be missing may not be. */
  incomplete?: boolean;
}

export interface Variables {
  readonly systemProperties: Readonly<Record<string, string | undefined>>;
  readonly environment: Readonly<Record<string, string | undefined>>;
}

export interface BeanDefinition {
  origin: Origin;
  /** An inner bean's own id. */
  id?: string;
  className?: string;
  parent?: string;
  factoryMethod?: string;
  abstract?: boolean;
  lazy?: boolean;
  prototype?: boolean;
  primary?: boolean;
  /** False keeps it out of autowiring by type. */
  candidate?: boolean;
  autowire?: 'byName' | 'byType';
  qualifiers?: string[];
  dependsOn?: string[];
  /** Why the bean cannot be made, where more is known than that its class is missing. */
  refusal?: { message: string; remedy: string };
  /** It stands for a configurer that has been read. */
  isSpent?: boolean;
  args: ConstructorArgument[];
  properties: PropertyValue[];
}

export interface ConstructorArgument {
  index?: number;
  name?: string;
  type?: string;
  value: ValueNode;
  origin: Origin;
}

export interface PropertyValue {
  /** A property, or a path such as `rules[2].maxHops`. */
  name: string;
  value: ValueNode;
  origin: Origin;
  /** From a configurer with `ignoreInvalidKeys`: a path that leads nowhere is only a warning. */
  lenient?: boolean;
  /** Only for an override. */
  rank?: number;
  /** How often a parent or a prototype has handed it on. */
  distance?: number;
}

/** Where an override comes from. Each further one on the command line ranks one higher. */
export const Rank = { Config: 1, Command: 2, Fixed: Number.MAX_SAFE_INTEGER } as const;

/** Within the config no value overrules another, since Spring's order decides there. */
export function overrules({ rank = 0, distance = 0 }: PropertyValue, other: PropertyValue): boolean {
  const lead = (other.distance ?? 0) - distance || rank - (other.rank ?? 0);
  return rank >= Rank.Command && lead > 0;
}

/** What a parent or a prototype hands on is only a default, even if it came from the command line. */
export function asDefaults(properties: readonly PropertyValue[]): PropertyValue[] {
  return properties.map((property) =>
    property.rank === Rank.Fixed ? property : { ...property, distance: (property.distance ?? 0) + 1 },
  );
}

export type ValueNode = { origin: Origin } &
  /** A faulty value has been reported already. */
  (
    | { kind: 'null' | 'faulty' }
    | { kind: 'text'; text: string; lines?: LineMarks }
    | { kind: 'ref' | 'idref'; name: string }
    | { kind: 'bean'; definition: BeanDefinition }
    | { kind: 'list' | 'set'; items: ValueNode[]; merge?: boolean }
    /** A list of plain texts in a packed model, where a node for each would double its size. */
    | { kind: 'texts'; texts: string[] }
    | { kind: 'map'; entries: [key: string, value: ValueNode][]; merge?: boolean }
  );

export function textNode(text: string, origin: Origin): ValueNode {
  return { kind: 'text', text, origin };
}

/** Text without an expression. */
export function isPlainText(node: ValueNode): node is ValueNode & { kind: 'text'; text: string } {
  return node.kind === 'text' && !node.text.includes('#{');
}

export function canonicalName(model: ConfigModel, name: string): string {
  let current = name;
  // The count ends a circle of aliases.
  for (let step = 0; step < model.aliases.size && !model.beans.has(current); step++) {
    const next = model.aliases.get(current);
    if (next === undefined) break;
    current = next;
  }
  return current;
}

/** Replaces a property in place or adds it at the end, as Spring does. */
export function putProperty(properties: PropertyValue[], property: PropertyValue): void {
  const at = properties.findIndex(({ name }) => name === property.name);
  if (at < 0) properties.push(property);
  else if (!overrules(properties[at]!, property)) properties[at] = property;
}

/** Visits every value of a definition, at any depth. */
export function visitValues(definition: BeanDefinition, visit: (node: ValueNode) => void): void {
  const descend = (node: ValueNode): void => {
    visit(node);
    if (node.kind === 'bean') visitValues(node.definition, visit);
    else if (node.kind === 'map') node.entries.forEach(([, value]) => descend(value));
    else if (node.kind === 'list' || node.kind === 'set') node.items.forEach(descend);
  };
  for (const { value } of [...definition.args, ...definition.properties]) descend(value);
}

/** Visits every value of a config, stray overrides too. */
export function visitAllValues({ beans, strayOverrides, file }: ConfigModel, visit: (node: ValueNode) => void): void {
  for (const definition of beans.values()) visitValues(definition, visit);
  const properties = strayOverrides.map(({ property }) => property);
  visitValues({ origin: { file, line: 0 }, args: [], properties }, visit);
}

/** Every definition of a config, inner ones too. */
export function definitionsOf(model: ConfigModel): BeanDefinition[] {
  const found: BeanDefinition[] = [];
  for (const definition of model.beans.values()) {
    found.push(definition);
    visitValues(definition, (node) => node.kind === 'bean' && found.push(node.definition));
  }
  return found;
}
