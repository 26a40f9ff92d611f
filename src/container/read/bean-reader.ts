import { javaTrim } from '../../java/index.js';
import { textNode, type BeanDefinition, type PropertyValue, type ValueNode } from '../model.js';
import { attributeOf, type XmlElement } from '../xml/parse-xml.js';
import { springName, type ElementChecker } from './element-checker.js';

/** What a `<beans>` element lays down for the beans in it. */
export interface BeanDefaults {
  readonly autowire?: 'no' | 'byName' | 'byType';
  readonly lazy?: boolean;
  readonly merge?: boolean;
}

export const AUTOWIRE_MODES = ['no', 'byName', 'byType'] as const;
export const SPRING_CONFIG = 'org.springframework.beans.factory.config.';
export const UTIL_ELEMENTS = ['list', 'set', 'map', 'properties', 'constant', 'property-path'].map(
  (name) => `util:${name}`,
);

const VALUE_ELEMENTS = [
  'bean',
  'ref',
  'idref',
  'value',
  'null',
  'list',
  'array',
  'set',
  'map',
  'props',
  ...UTIL_ELEMENTS,
];
const BEAN_ATTRIBUTES = (
  'id name class parent abstract scope singleton lazy-init autowire autowire-candidate primary depends-on ' +
  'factory-method factory-bean init-method destroy-method p: c:'
).split(' ');

export function splitNames(text: string | undefined): string[] {
  return text?.split(/[,;\s]+/).filter(Boolean) ?? [];
}

export function camelCase(name: string): string {
  return name.replace(/-(.)/g, (_, letter: string) => letter.toUpperCase());
}

/** Turns `<bean>` and `util:` elements, and the values in them, into definitions. */
export class BeanReader {
  constructor(
    private readonly check: ElementChecker,
    private readonly defaults: BeanDefaults,
  ) {}

  definition(element: XmlElement): BeanDefinition {
    return springName(element) === 'bean' ? this.bean(element) : this.util(element);
  }

  private bean(element: XmlElement): BeanDefinition {
    const { check } = this;
    const given = check.attributes(element, BEAN_ATTRIBUTES);
    const flag = (name: string) => check.flag(element, name, given[name]);
    const autowire = check.choice(element, 'autowire', given.autowire, AUTOWIRE_MODES) ?? this.defaults.autowire;
    const scope = check.choice(element, 'scope', given.scope, ['singleton', 'prototype']);
    const definition: BeanDefinition = {
      origin: element.origin,
      id: given.id?.trim() || splitNames(given.name)[0],
      className: given.class?.trim(),
      parent: given.parent?.trim(),
      factoryMethod: given['factory-method']?.trim(),
      abstract: flag('abstract'),
      lazy: flag('lazy-init') ?? this.defaults.lazy,
      prototype: flag('singleton') === false || (scope && scope === 'prototype'),
      primary: flag('primary'),
      candidate: flag('autowire-candidate'),
      autowire: autowire === 'no' ? undefined : autowire,
      dependsOn: splitNames(given['depends-on']),
      args: [],
      properties: [],
    };
    for (const name of ['factory-bean', 'init-method']) {
      if (given[name])
        check.fault(element, `${name} calls a Java method, which is not supported`, 'Remove the attribute.');
    }
    if (given['destroy-method'])
      check.warn(element, 'destroy-method is not called: beans are stopped when the crawl ends');

    for (const child of check.children(element, ['property', 'constructor-arg', 'qualifier', 'meta'])) {
      if (child.local === 'property') this.property(child, definition);
      else if (child.local === 'constructor-arg') this.argument(child, definition);
      else {
        const { value } = check.attributes(child, ['key', 'type', 'value']);
        if (child.local === 'qualifier' && value) (definition.qualifiers ??= []).push(value);
      }
    }
    for (const [attribute, text] of Object.entries(given)) this.shorthand(element, attribute, text!, definition);
    return definition;
  }

  /** `p:max-hops="3"`, `p:scope-ref="scope"` and `c:_0="name"`. */
  private shorthand(element: XmlElement, attribute: string, text: string, definition: BeanDefinition): void {
    const [, prefix, written, isRef] = /^([pc]):(.+?)(-ref)?$/.exec(attribute) ?? [];
    if (written === undefined) return;
    const { origin } = element;
    const value: ValueNode = isRef ? { kind: 'ref', name: text.trim(), origin } : textNode(text, origin);
    const name = camelCase(written);
    if (prefix === 'p') this.addProperty(element, definition, { name, value, origin });
    else
      definition.args.push(
        /^_\d+$/.test(name) ? { index: Number(name.slice(1)), value, origin } : { name, value, origin },
      );
  }

  private property(element: XmlElement, definition: BeanDefinition): void {
    const given = this.check.attributes(element, ['name', 'value', 'ref']);
    const name = this.check.required(element, 'name', given.name);
    const value = this.onlyValue(element, given.value, given.ref);
    if (name && value) this.addProperty(element, definition, { name, value, origin: element.origin });
  }

  private addProperty(element: XmlElement, { properties }: BeanDefinition, property: PropertyValue): void {
    const earlier = properties.find(({ name }) => name === property.name);
    if (!earlier) properties.push(property);
    else
      this.check.fault(
        element,
        `${property.name} is set twice`,
        `Remove this one or the one at line ${earlier.origin.line}.`,
      );
  }

  private argument(element: XmlElement, definition: BeanDefinition): void {
    const given = this.check.attributes(element, ['index', 'name', 'type', 'value', 'ref']);
    const value = this.onlyValue(element, given.value, given.ref);
    const index = given.index === undefined ? undefined : Number(given.index);
    const type = given.type ?? element.children.map((child) => attributeOf(child, 'type')).find(Boolean);
    if (value) definition.args.push({ index, name: given.name?.trim(), type, value, origin: element.origin });
  }

  /** The one value of an element, from an attribute or from a child. */
  private onlyValue(element: XmlElement, text?: string, ref?: string): ValueNode | undefined {
    const { origin } = element;
    const children = this.check.children(element, VALUE_ELEMENTS);
    const values = children.map((child) => this.value(child));
    if (text !== undefined) values.push(textNode(text, origin));
    if (ref !== undefined) values.push({ kind: 'ref', name: ref.trim(), origin });
    if (values.length > 1) {
      this.check.fault(element, `<${element.name}> has more than one value`, 'Keep one, or put them in a <list>.');
    } else if (
      values.length === 0 &&
      !element.text.trim() &&
      element.children.every(({ local }) => local === 'description')
    ) {
      this.check.fault(element, `<${element.name}> has no value`, 'Give it value="…", a reference or one element.');
    }
    return values[0];
  }

  private value(element: XmlElement): ValueNode {
    const { check } = this;
    const { origin } = element;
    const kind = springName(element);
    switch (kind) {
      case 'null':
        check.attributes(element, []);
        check.children(element, []);
        return { kind, origin };
      case 'value':
        check.attributes(element, ['type']);
        check.children(element, [], true);
        return { kind: 'text', text: element.text, lines: element.lines, origin };
      case 'ref':
      case 'idref': {
        const given = check.attributes(element, ['bean', 'local']);
        check.children(element, []);
        return { kind, name: check.required(element, 'bean', given.bean ?? given.local), origin };
      }
      case 'list':
      case 'array':
      case 'set':
      case 'map':
      case 'props': {
        const { merge } = check.attributes(element, ['merge', 'value-type', ...(kind === 'map' ? ['key-type'] : [])]);
        return this.collection(element, check.flag(element, 'merge', merge) ?? this.defaults.merge);
      }
      default:
        return { kind: 'bean', definition: this.definition(element), origin };
    }
  }

  private collection(element: XmlElement, merge?: boolean): ValueNode {
    const { origin, local } = element;
    if (local === 'map' || local.startsWith('prop')) {
      const children = this.check.children(element, [local === 'map' ? 'entry' : 'prop']);
      return { kind: 'map', entries: children.flatMap((child) => this.entry(child)), merge, origin };
    }
    const items = this.check.children(element, VALUE_ELEMENTS).map((child) => this.value(child));
    return { kind: local === 'set' ? 'set' : 'list', items, merge, origin };
  }

  private entry(element: XmlElement): [string, ValueNode][] {
    const { check } = this;
    if (element.local === 'prop') {
      const key = check.required(element, 'key', check.attributes(element, ['key']).key);
      check.children(element, [], true);
      // Spring trims a <prop>, but not a <value>.
      return [[key, textNode(javaTrim(element.text), element.origin)]];
    }
    const given = check.attributes(element, ['key', 'value', 'value-ref', 'value-type']);
    const keyElement = element.children.find((child) => child.local === 'key');
    const key = keyElement ? this.onlyValue(keyElement, given.key) : textNode(given.key ?? '', element.origin);
    const rest = { ...element, children: element.children.filter((child) => child !== keyElement) };
    const value = this.onlyValue(rest, given.value, given['value-ref']);
    if (key?.kind === 'text' && (keyElement || given.key !== undefined)) return value ? [[key.text, value]] : [];
    check.fault(element, '<entry> needs a key that is text');
    return [];
  }

  /** Each `util:` element stands for one of Spring's factory beans. */
  private util(element: XmlElement): BeanDefinition {
    const { origin, local } = element;
    const own: Record<string, string[]> = {
      constant: ['static-field'],
      'property-path': ['path'],
      properties: ['location', 'local-override', 'ignore-resource-not-found'],
    };
    const given = this.check.attributes(element, [
      'id',
      'scope',
      ...(own[local] ?? [`${local}-class`, 'value-type', 'key-type']),
    ]);
    const values: [string, ValueNode][] = (own[local] ?? []).flatMap((name) =>
      given[name] === undefined ? [] : [[camelCase(name), textNode(given[name], origin)]],
    );
    const title = camelCase(`-${local}`);
    const javaClass = local === 'list' ? undefined : given[`${local}-class`];
    if (javaClass !== undefined) values.push([`target${title}Class`, textNode(javaClass, origin)]);
    if (local === 'constant' || local === 'property-path') this.check.children(element, []);
    else values.push([local === 'properties' ? local : `source${title}`, this.collection(element)]);
    return {
      origin,
      id: given.id?.trim(),
      className: `${SPRING_CONFIG}${local === 'constant' ? 'FieldRetrieving' : title}FactoryBean`,
      args: [],
      properties: values.map(([name, value]) => ({ name, value, origin })),
    };
  }
}
