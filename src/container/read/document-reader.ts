import { dirname } from 'node:path';
import { textNode, type BeanDefinition, type ConfigModel } from '../model.js';
import { ConfigError, problemOf, ValueError } from '../problem.js';
import { attributeOf, type XmlElement } from '../xml/parse-xml.js';
import {
  AUTOWIRE_MODES,
  BeanReader,
  camelCase,
  SPRING_CONFIG,
  splitNames,
  UTIL_ELEMENTS,
  type BeanDefaults,
} from './bean-reader.js';
import type { ConfigFiles } from './config-files.js';
import { ElementChecker, springName } from './element-checker.js';
import { fillPlaceholders, variableOf } from './placeholders.js';

const CONFIGURER_ELEMENTS: Record<string, string> = {
  'context:property-placeholder': 'org.springframework.context.support.PropertySourcesPlaceholderConfigurer',
  'context:property-override': `${SPRING_CONFIG}PropertyOverrideConfigurer`,
};
const TOP_ELEMENTS = [
  'bean',
  'beans',
  'import',
  'alias',
  'context:annotation-config',
  ...Object.keys(CONFIGURER_ELEMENTS),
  ...UTIL_ELEMENTS,
];
const BEANS_ATTRIBUTES = [
  'profile',
  'default-autowire',
  'default-lazy-init',
  'default-merge',
  'default-autowire-candidates',
];

/** Reads `<beans>` documents, and those that they import, into a model. */
export class DocumentReader {
  private readonly check: ElementChecker;
  private readonly importing: string[] = [];
  private readonly unnamed = new Map<string, number>();

  constructor(
    private readonly model: ConfigModel,
    private readonly files: ConfigFiles,
  ) {
    this.check = new ElementChecker(model);
  }

  read(file: string): void {
    if (this.importing.includes(file)) throw new ValueError(`${file} imports itself`);
    const root = this.files.xml(file);
    if (springName(root) !== 'beans') {
      const remedy =
        root.local === 'crawl-order'
          ? 'This is an order.xml of Heritrix 1. Convert it with the migration tool of Heritrix 3.'
          : 'A config starts with <beans xmlns="http://www.springframework.org/schema/beans">.';
      throw new ConfigError([{ ...root.origin, message: `<${root.name}> is not Spring's <beans> element`, remedy }]);
    }
    this.importing.push(file);
    this.beans(root, {});
    this.importing.pop();
  }

  private beans(element: XmlElement, outer: BeanDefaults): void {
    const { check } = this;
    const given = check.attributes(element, BEANS_ATTRIBUTES);
    if (given.profile?.trim() && !this.isActive(element, given.profile)) return;
    const defaults: BeanDefaults = {
      autowire: check.choice(element, 'default-autowire', given['default-autowire'], AUTOWIRE_MODES) ?? outer.autowire,
      lazy: check.flag(element, 'default-lazy-init', given['default-lazy-init']) ?? outer.lazy,
      merge: check.flag(element, 'default-merge', given['default-merge']) ?? outer.merge,
    };
    const candidates = splitNames(given['default-autowire-candidates']).map(
      (glob) => new RegExp(`^${glob.replace(/[^\w*]/g, '\\$&').replace(/\*+/g, '.*')}$`),
    );
    const reader = new BeanReader(check, defaults);
    const taken = new Map<string, number>();
    for (const child of check.children(element, TOP_ELEMENTS)) {
      const kind = springName(child);
      if (kind === 'beans') this.beans(child, defaults);
      else if (kind === 'import') this.import(child);
      else if (kind === 'alias') this.alias(child);
      // Heritrix switches annotations on whether the config asks for them or not.
      else if (kind === 'context:annotation-config') check.attributes(child, []);
      else {
        const names = [
          ...new Set([attributeOf(child, 'id')?.trim() ?? '', ...splitNames(attributeOf(child, 'name'))]),
        ].filter(Boolean);
        check.bean = names[0];
        const definition = kind in CONFIGURER_ELEMENTS ? this.configurer(child) : reader.definition(child);
        if (candidates.length > 0) definition.candidate ??= candidates.some((glob) => glob.test(names[0] ?? ''));
        this.register(child, names, definition, taken);
        check.bean = undefined;
      }
    }
  }

  /** A name may be used again in another file, and then the later bean takes the place of the earlier. */
  private register(element: XmlElement, names: string[], definition: BeanDefinition, taken: Map<string, number>): void {
    const isRepeated = names.some((name) => taken.has(name));
    for (const name of names) {
      if (taken.has(name)) {
        this.check.fault(
          element,
          `the name "${name}" is already used at line ${taken.get(name)}`,
          'Rename or remove one of the two beans.',
        );
      }
      taken.set(name, element.origin.line);
    }
    const [name = this.generateName(definition), ...aliases] = names;
    this.model.beans.set(name, definition);
    if (!isRepeated) for (const alias of aliases) this.addAlias(element, alias, name);
  }

  private generateName(definition: BeanDefinition): string {
    const stem = definition.className ?? `${definition.parent}$child`;
    const count = this.unnamed.get(stem) ?? 0;
    this.unnamed.set(stem, count + 1);
    if (count === 0) this.model.aliases.set(stem, `${stem}#0`);
    return `${stem}#${count}`;
  }

  private alias(element: XmlElement): void {
    const given = this.check.attributes(element, ['name', 'alias']);
    const [name, alias] = [
      this.check.required(element, 'name', given.name),
      this.check.required(element, 'alias', given.alias),
    ];
    if (name !== alias) this.addAlias(element, alias, name);
  }

  /** In Spring an alias hides a bean of the same name from references, but not from overrides. */
  private addAlias(element: XmlElement, alias: string, name: string): void {
    const hidden = this.model.beans.get(alias)?.origin;
    if (hidden) {
      const file = hidden.file === element.origin.file ? '' : ` of ${hidden.file}`;
      this.check.fault(
        element,
        `the alias "${alias}" is the name of the bean at line ${hidden.line}${file}`,
        `Rename one. To replace the bean of an earlier file, write id="${alias}".`,
      );
    }
    this.model.aliases.set(alias, name);
  }

  private import(element: XmlElement): void {
    const resource = this.check.required(element, 'resource', this.check.attributes(element, ['resource']).resource);
    this.check.children(element, []);
    if (resource === '') return;
    try {
      const location = fillPlaceholders(resource, (name) => variableOf(this.model.variables, name));
      for (const file of this.files.matching(location, element.origin, dirname(element.origin.file))) this.read(file);
    } catch (error) {
      if (!(error instanceof ValueError)) throw error;
      this.model.problems.push(problemOf(error, element.origin, undefined, 'import'));
      this.model.incomplete = true;
    }
  }

  private configurer(element: XmlElement): BeanDefinition {
    const { origin } = element;
    const overrides = element.local === 'property-override';
    const known =
      'location properties-ref file-encoding order ignore-resource-not-found ignore-unresolvable local-override';
    const placeholderOnly = overrides ? '' : ' system-properties-mode value-separator trim-values null-value';
    const renamed: Record<string, string> = {
      'ignore-unresolvable': overrides ? 'ignoreInvalidKeys' : 'ignoreUnresolvablePlaceholders',
      'system-properties-mode': 'systemPropertiesModeName',
    };
    const given = this.check.attributes(element, (known + placeholderOnly).split(' '));
    this.check.children(element, []);
    const properties = Object.entries(given).map(([name, text]) =>
      name === 'properties-ref'
        ? { name: 'properties', value: { kind: 'ref' as const, name: text!, origin }, origin }
        : { name: renamed[name] ?? camelCase(name), value: textNode(text!, origin), origin },
    );
    return { origin, className: CONFIGURER_ELEMENTS[springName(element)], args: [], properties };
  }

  private isActive(element: XmlElement, profiles: string): boolean {
    if (/[&|()]/.test(profiles))
      this.check.fault(element, 'profile expressions are not supported', 'List the profiles with commas.');
    const listed = (name: string) => variableOf(this.model.variables, `spring.profiles.${name}`);
    // Unlike in the attribute, only commas part the names here.
    const active = (listed('active') || (listed('default') ?? 'default')).replace(/\s/g, '').split(',');
    return splitNames(profiles).some((name) =>
      name.startsWith('!') ? !active.includes(name.slice(1)) : active.includes(name),
    );
  }
}
