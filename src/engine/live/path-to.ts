import { isBean, readTarget, settingsOf, ValueError, type Container } from '../../container/index.js';

/** The search goes through the whole job, and a script may change one bean many times. */
const lastPaths = new WeakMap<object, string>();

/** A path that leads to the bean now, such as `scope.rules[2]`. Unlike its label, this follows live changes to lists. */
export function pathTo(wanted: object, container: Container): string {
  const path = findPathTo(wanted, container);
  if (path !== undefined) return path;
  throw new ValueError(
    `${container.labelOf(wanted)} cannot be reached from a bean with an id, so it cannot be changed. If it was removed from a list, add it back first`,
  );
}

export function findPathTo(wanted: object, container: Container): string | undefined {
  const last = lastPaths.get(wanted);
  const path = last !== undefined && beanAt(last, container) === wanted ? last : search(wanted, container);
  if (path !== undefined) lastPaths.set(wanted, path);
  return path;
}

function beanAt(path: string, container: Container): unknown {
  try {
    return container.get(path) ?? container.read(path);
  } catch {
    return undefined;
  }
}

function search(wanted: object, container: Container): string | undefined {
  const paths = namedBeans(container);
  for (const [bean, path] of paths) {
    if (bean === wanted) return path;
    for (const [step, part] of heldBy(bean)) if (!paths.has(part)) paths.set(part, path + step);
  }
  return undefined;
}

/** The beans that a path can start from. */
export function namedBeans(container: Container): Map<unknown, string> {
  return new Map(container.names.filter((name) => !name.includes('.')).map((name) => [container.get(name), name]));
}

/** The parts of a bean's settings that hold beans, each with the step to it, such as `.rules[2]`. */
export function heldBy(bean: unknown): [step: string, part: unknown][] {
  if (!isBean(bean)) return [];
  return [...settingsOf(bean)]
    .filter(([, setting]) => setting.beans.size > 0)
    .flatMap(([name, setting]) => partsOf(`.${name}`, readTarget({ bean, name, setting, keys: [] })));
}

function partsOf(step: string, value: unknown): [step: string, part: unknown][] {
  if (!Array.isArray(value) && !(value instanceof Map)) return [[step, value]];
  return [...(value as Map<unknown, unknown>).entries()].map(([key, part]) => [`${step}[${String(key)}]`, part]);
}
