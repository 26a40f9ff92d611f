import {
  canonicalName,
  definitionsOf,
  type BeanDefinition,
  type ConfigModel,
  type Origin,
  type Problem,
  type Registry,
  type ValueNode,
} from '../../container/index.js';

export type SheetEntry = [key: string, value: ValueNode];

/** Questions about a config's definitions, for the code that rewrites them. */
export class ConfigEditor {
  readonly definitions: readonly BeanDefinition[];
  readonly #names = new Map<BeanDefinition, string>();

  constructor(
    readonly model: ConfigModel,
    readonly registry: Registry,
  ) {
    this.definitions = definitionsOf(model);
    for (const [name, definition] of model.beans) this.#names.set(definition, name);
  }

  named(name: string): BeanDefinition | undefined {
    return this.model.beans.get(canonicalName(this.model, name.trim()));
  }

  /** A definition, then its parents. */
  lineOf(definition: BeanDefinition): BeanDefinition[] {
    const line = new Set([definition]);
    // A set's loop also visits what is added during it, and a circle of parents ends it.
    for (const { parent } of line) if (parent) line.add(this.named(parent) ?? definition);
    return [...line];
  }

  classOf(definition: BeanDefinition): string {
    return this.lineOf(definition).find(({ className }) => className)?.className ?? '';
  }

  /** Whether the bean is of this class or of a subclass. */
  isA(definition: BeanDefinition, className: string): boolean {
    const [type, base] = [this.registry.find(this.classOf(definition)), this.registry.find(className)];
    return type !== undefined && base !== undefined && (type === base || type.prototype instanceof base);
  }

  topLevel(className: string): [name: string, definition: BeanDefinition] | undefined {
    return [...this.model.beans].find(([, definition]) => !definition.abstract && this.isA(definition, className));
  }

  /** The entries of each sheet. A change to one of the lists changes the sheet. */
  sheets(): SheetEntry[][] {
    return this.definitions
      .filter((definition) => this.classOf(definition) === 'org.archive.spring.Sheet')
      .flatMap(({ properties }) => properties)
      .flatMap(({ name, value }) => (name === 'map' && value.kind === 'map' ? [value.entries] : []));
  }

  note(definition: BeanDefinition, { file, line }: Origin, message: string, kind: Problem['kind']): void {
    const bean = this.#names.get(definition)?.replace(/^.*\.|#\d+$/g, '') ?? definition.id;
    this.model.notes.push({ file, line, bean, message: message.trim(), kind });
  }
}
