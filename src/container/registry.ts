import { createRequire } from 'node:module';
import type * as Inversify from 'inversify';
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
  /** Every name that it knows, older ones included. */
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

/** One inversify module for each list of classes. A later list may replace a class of an earlier one. */
export function createRegistry(...plugins: readonly (readonly BeanClass[])[]): Registry {
  const { Container, ContainerModule } = createRequire(import.meta.url)('inversify') as typeof Inversify;
  const container = new Container();
  const modules = [valueFactories, containerBeans, ...plugins].map(bindingsOf);
  for (const bindings of modules) {
    container.load(
      new ContainerModule(({ bind, isBound, unbind }) => {
        for (const [name, type] of bindings) {
          if (isBound(name)) unbind(name);
          bind<BeanClass>(name).toConstantValue(type);
        }
      }),
    );
  }
  return {
    find: (className) => container.get<BeanClass>(className, { optional: true }),
    classNames: [...new Set(modules.flat().map(([name]) => name))],
  };
}

/** Gives the same answers as `createRegistry` without loading inversify, which takes longer than building a job. */
export function createPlainRegistry(...plugins: readonly (readonly BeanClass[])[]): Registry {
  const classes = new Map([valueFactories, containerBeans, ...plugins].flatMap(bindingsOf));
  return { find: (className) => classes.get(className), classNames: [...classes.keys()] };
}
