import { settingsOf, ValueError, type Container } from '../../container/index.js';

/** The search goes through the whole job, and a script may change one bean many times. */
const lastPaths = new WeakMap<object, string>();

/** A path that leads to the bean now, such as `scope.rules[2]`. Unlike its label, this follows live changes to lists. */
export function pathTo(wanted: object, container: Container): string {
  const last = lastPaths.get(wanted);
  const path = last !== undefined && beanAt(last, container) === wanted ? last : search(wanted, container);
  lastPaths.set(wanted, path);
  return path;
}

function beanAt(path: string, container: Container): unknown {
  try {
    return container.get(path) ?? container.read(path);
  } catch {
    return undefined;
  }
}

function search(wanted: object, container: Container): string {
  const beans = new Set(container.beans);
  const named = container.names.filter((name) => !name.includes('.'));
  const paths = new Map(named.map((name) => [container.get(name), name]));
  for (const [bean, path] of paths) {
    if (bean === wanted) return path;
    if (!beans.has(bean as object)) continue;
    for (const [name, setting] of settingsOf(bean as object)) {
      if (setting.beans.size === 0) continue;
      for (const [key, held] of partsOf(container.read(`${path}.${name}`))) {
        if (!paths.has(held)) paths.set(held, `${path}.${name}${key}`);
      }
    }
  }
  throw new ValueError(
    `${container.labelOf(wanted)} cannot be reached from a bean with an id, so it cannot be changed`,
  );
}

function partsOf(value: unknown): [key: string, part: unknown][] {
  if (!Array.isArray(value) && !(value instanceof Map)) return [['', value]];
  return [...(value as Map<unknown, unknown>).entries()].map(([key, part]) => [`[${String(key)}]`, part]);
}
