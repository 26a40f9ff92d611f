import {
  classNameOf,
  findTarget,
  readTarget,
  settingsOf,
  type Container,
  type Declaration,
} from '../../container/index.js';

type Entry = Record<string, unknown>;

const JAVA_CLASSES: Record<string, string | undefined> = {
  int: 'Integer',
  long: 'Long',
  float: 'Float',
  double: 'Double',
  boolean: 'Boolean',
};

const isPlain = (value: unknown): boolean => typeof value !== 'object' || value === null;
const shown = (value: unknown): unknown => (typeof value === 'bigint' ? Number(value) : (value ?? null));

/** The bean browser's view of the bean or setting at a path. `url` is that of the browser, with a slash at its end. */
export function describeBeans(container: Container, path: string, url: string): Entry {
  const describer = new Describer(container, url);
  const view = { bean: null as unknown, editable: false, problem: null as unknown, target: null as unknown };
  try {
    if (path !== '') Object.assign(view, describer.at(path));
  } catch (error) {
    view.problem = (error as Error).message;
  }
  return {
    beanPath: path,
    ...view,
    allNamedCrawlBeans: describer.tree([container.get('crawlController'), ...container.beans], new Set()),
  };
}

class Describer {
  constructor(
    private readonly container: Container,
    private readonly url: string,
  ) {}

  at(path: string): Entry {
    const [, name = '', rest] = /^([^.]*)(?:\.(.*))?$/s.exec(path)!;
    const bean = this.container.get(name);
    if (bean === undefined) throw new Error(`No bean named '${name}' available`);
    const target = rest === undefined ? undefined : findTarget(bean, rest);
    const value = target ? readTarget(target) : bean;
    const editable = isPlain(value) && target !== undefined && target.setting.kind !== 'autowired';
    return {
      bean: this.#entry(value, path, target?.setting, new Set()),
      editable,
      target: isPlain(value) ? shown(value) : classNameOf(value as object),
    };
  }

  /** The named beans, each under the first that refers to it. */
  tree(beans: Iterable<unknown>, seen: Set<unknown>): Entry[] {
    return [...beans].flatMap((bean) => {
      if (isPlain(bean) || seen.has(bean)) return [];
      seen.add(bean);
      const children = this.tree(
        [...settingsOf(bean as object).values()].flatMap((each) => [...each.beans]),
        seen,
      );
      if (!this.container.isTopLevel(bean as object)) return children;
      const name = this.container.nameOf(bean as object);
      return { name, url: this.#urlOf(name), class: classNameOf(bean as object), children };
    });
  }

  #entry(value: unknown, path: string, setting: Declaration | undefined, above: Set<unknown>): Entry {
    if (value === null || value === undefined) return { propValue: null };
    if (isPlain(value))
      return { class: `java.lang.${JAVA_CLASSES[setting?.type.name ?? ''] ?? 'String'}`, propValue: shown(value) };
    if (above.has(value)) return { propValuePreviouslyDescribed: true };
    const part = (field: string, item: unknown, itemPath: string, own?: Declaration): Entry => {
      const key =
        !isPlain(item) && this.container.isTopLevel(item as object) ? this.container.nameOf(item as object) : undefined;
      if (key !== undefined) return { field, url: this.#urlOf(key), key };
      return { field, url: this.#urlOf(itemPath), ...this.#entry(item, itemPath, own, new Set(above).add(value)) };
    };
    if (Array.isArray(value) || value instanceof Set || value instanceof Map) {
      const entries: [unknown, unknown][] =
        value instanceof Map ? [...(value as Map<unknown, unknown>)] : [...Array.from<unknown>(value).entries()];
      const propValue = entries.map(([key, item]) => part(String(key), item, `${path}[${String(key)}]`));
      return {
        class: value instanceof Map ? 'java.util.HashMap' : 'java.util.ArrayList',
        ...(propValue.length > 0 && { propValue }),
      };
    }
    const properties = [...settingsOf(value as object)]
      .sort(([a], [b]) => (a < b ? -1 : 1))
      .map(([name, own]) =>
        part(name, readTarget({ bean: value as object, name, setting: own, keys: [] }), `${path}.${name}`, own),
      );
    return { class: classNameOf(value as object), ...(properties.length > 0 && { properties }) };
  }

  #urlOf(path: string): string {
    return this.url + encodeURIComponent(path);
  }
}
