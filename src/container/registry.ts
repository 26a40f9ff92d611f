import { classNamesOf, type BeanClass } from './declare/bean.js';
import { ConfigPathConfigurer } from './helpers/config-path-configurer.js';
import { valueFactories } from './helpers/value-factories.js';
import { ConfigFile } from './paths/config-file.js';
import { ConfigPath } from './paths/config-path.js';
import { ConfigString } from './paths/config-string.js';
import { Sheet } from './sheets/sheet.js';

/** Finds the class for a name in a config. */
export interface Registry {
  find(className: string): BeanClass | undefined;
  /** Every name that it knows. */
  readonly classNames: readonly string[];
}

/** The bean classes that the container itself brings. */
export const containerBeans: readonly BeanClass[] = [ConfigPath, ConfigFile, ConfigString, ConfigPathConfigurer, Sheet];

function bindingsOf(classes: readonly BeanClass[]): [string, BeanClass][] {
  return classes.flatMap((type) => {
    const names = classNamesOf(type);
    if (names.length === 0) throw new TypeError(`${type.name} has no @bean name.`);
    return names.map((name): [string, BeanClass] => [name, type]);
  });
}

/** The container's own classes and those of the lists. A later class replaces an earlier one of the same name. */
export function createPlainRegistry(...lists: readonly (readonly BeanClass[])[]): Registry {
  const classes = new Map([valueFactories, containerBeans, ...lists].flatMap(bindingsOf));
  return { find: (className) => classes.get(className), classNames: [...classes.keys()] };
}
