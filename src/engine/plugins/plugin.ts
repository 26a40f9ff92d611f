import { classNamesOf, type BeanClass } from '../../container/index.js';

/** The bean classes of one module. */
export interface Plugin {
  /** Its file, or the name of one that is built in. */
  readonly name: string;
  /** By their Java names. */
  readonly classes: ReadonlyMap<string, BeanClass>;
}

/** A plug-in brings every class with a `@bean` name that it exports. */
export function pluginOf(name: string, exports: unknown): Plugin {
  const types = [exports, ...Object.values<unknown>({ ...(exports ?? {}) })].filter(
    (value): value is BeanClass => typeof value === 'function',
  );
  return {
    name,
    classes: new Map(types.flatMap((type) => classNamesOf(type).map((className) => [className, type] as const))),
  };
}
