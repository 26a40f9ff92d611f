import {
  hasSetting,
  overrules,
  putProperty,
  type BeanDefinition,
  type ConfigModel,
  type PropertyValue,
  type Registry,
} from '../../container/index.js';
import { simpleName } from '../../java/index.js';
import { adoptHonoringPolicies } from './adopt-honoring-policies.js';
import { ConfigEditor } from './config-editor.js';
import {
  LEFT_OUT_CLASSES,
  MACHINERY_CLASSES,
  OLDER_CLASSES,
  OLDER_PROPERTIES,
  type Fate,
  type OlderProperty,
} from './older-names.js';

type History = Pick<OlderProperty, 'until' | 'fate'>;

const entryOf = <T>(table: Readonly<Record<string, T>> | undefined, key: string): T | undefined =>
  table !== undefined && Object.hasOwn(table, key) ? table[key] : undefined;

/** Rewrites the names of older releases into today's, with a note for each. A name that the registry knows is left alone. */
export function modernize(model: ConfigModel, registry: Registry): void {
  new Modernizer(new ConfigEditor(model, registry)).run();
}

class Modernizer {
  /** The class that each bean had in the config. */
  readonly #written: Map<BeanDefinition, string>;
  /** For each holder that stands for a sheet's entry, the bean that its key names. */
  readonly #sheetOwners = new WeakMap<BeanDefinition, string>();

  constructor(private readonly editor: ConfigEditor) {
    this.#written = new Map(editor.definitions.map((definition) => [definition, editor.classOf(definition)]));
  }

  run(): void {
    const { editor } = this;
    for (const definition of editor.definitions) this.#renewClass(definition);
    for (const bean of editor.definitions) {
      for (const holder of editor.lineOf(bean)) {
        for (const property of [...holder.properties]) this.#renewProperty(bean, holder, property);
      }
    }
    for (const entries of editor.sheets()) {
      const renewed = entries.flatMap(([key, value]): typeof entries => {
        const [, name = '', path = ''] = /^([^.]+)\.(.+)$/.exec(key.trim()) ?? [];
        const bean = editor.named(name);
        const holder = { origin: value.origin, args: [], properties: [{ name: path, value, origin: value.origin }] };
        this.#sheetOwners.set(holder, name);
        if (bean === undefined || !this.#renewProperty(bean, holder, holder.properties[0]!)) return [[key, value]];
        return holder.properties.map((now) => [`${this.#sheetOwners.get(holder)}.${now.name}`, now.value]);
      });
      entries.length = 0;
      for (const entry of renewed) entries.push(entry);
    }
    adoptHonoringPolicies(editor);
  }

  #renewClass(definition: BeanDefinition): void {
    const { editor } = this;
    const className = this.#written.get(definition)!;
    if (editor.registry.find(className)) return;
    const older = entryOf(OLDER_CLASSES, className);
    const remedy = entryOf(LEFT_OUT_CLASSES, className);
    const { origin } = definition;
    if (remedy !== undefined) {
      definition.refusal = { message: `${className} is a class of Heritrix that is not supported`, remedy };
    } else if (older?.now !== undefined) {
      definition.className = older.now;
      const message = `${simpleName(className)} was last in Heritrix ${older.until}, and is read as ${older.now}.`;
      editor.note(definition, origin, `${message} ${older.note ?? ''}`, older.warns ? 'warning' : 'older');
    } else if (older !== undefined || MACHINERY_CLASSES.includes(className)) {
      // An empty text keeps the name, which other beans may mention.
      Object.assign(definition, { className: 'java.lang.String', parent: undefined, args: [], properties: [] });
      const reason = older?.note ?? 'Its work is always done.';
      editor.note(definition, origin, `${simpleName(className)} has no meaning here. ${reason}`, 'ignored');
    }
  }

  /** `holder` is the bean or a parent of it. Returns whether the property was an older one. */
  #renewProperty(bean: BeanDefinition, holder: BeanDefinition, property: PropertyValue): boolean {
    const [, name = '', rest = ''] = /^([^.[]*)(.*)$/s.exec(property.name.trim()) ?? [];
    const history = this.#historyOf(bean, name.charAt(0).toLowerCase() + name.slice(1));
    if (history === undefined) return false;
    holder.properties.splice(holder.properties.indexOf(property), 1);
    const outcome = this.#carryOver(history.fate, holder, property, rest);
    const kind = 'dropped' in history.fate ? 'ignored' : 'older';
    this.editor.note(bean, property.origin, `${name} was last in Heritrix ${history.until}, and ${outcome}`, kind);
    return true;
  }

  #historyOf(bean: BeanDefinition, name: string): History | undefined {
    const { editor } = this;
    const written = this.#written.get(bean) ?? '';
    const older = editor.classOf(bean) === written ? undefined : entryOf(OLDER_CLASSES, written);
    const fate = entryOf(older?.properties, name);
    if (fate !== undefined) return { until: older!.until, fate };
    const found = OLDER_PROPERTIES.find(
      (each) => each.name === name && each.owners.some((owner) => editor.isA(bean, owner)),
    );
    return found && !hasSetting(editor.registry.find(editor.classOf(bean))!, name) ? found : undefined;
  }

  /** Returns what was done, for the note. Where the config also uses today's name, that one wins over its equal. */
  #carryOver(fate: Fate, holder: BeanDefinition, property: PropertyValue, rest: string): string {
    if ('dropped' in fate) return `has no meaning here. ${fate.dropped}`;
    const [beanName, owner] = 'movedTo' in fate ? (this.editor.topLevel(fate.movedTo) ?? []) : [undefined, holder];
    if (owner === undefined) return 'has no effect in this job.';
    const isInSheet = this.#sheetOwners.has(holder);
    if (isInSheet && beanName !== undefined) this.#sheetOwners.set(holder, beanName);
    const target = isInSheet ? holder : owner;
    const name = 'now' in fate ? fate.now + rest : property.name;
    const shown = beanName === undefined ? name : `${beanName}.${name}`;
    if (target.properties.some((other) => other.name === name && !overrules(property, other)))
      return `gives way to ${shown}, which is set too.`;
    let { value } = property;
    if ('now' in fate && fate.rewrite && value.kind === 'text') value = { ...value, text: fate.rewrite(value.text) };
    putProperty(target.properties, { ...property, name, value });
    return `is read as ${shown}. ${('now' in fate && fate.note) || ''}`;
  }
}
