// Only jobs that have plug-ins load this file, and with it inversify.
import { Container, ContainerModule } from 'inversify';
import type { BeanClass, Registry } from '../../container/index.js';
import type { Plugin } from './plugin.js';

/** Adds one module for each plug-in. A class replaces any of the same name that is built in, or in an earlier plug-in. */
export function withPlugins(builtIn: Registry, plugins: readonly Plugin[]): Registry {
  const container = new Container();
  container.load(...plugins.map(moduleOf));
  const added = plugins.flatMap(({ classes }) => [...classes.keys()]);
  return {
    find: (className) => container.getAll<BeanClass>(className, { optional: true }).at(-1) ?? builtIn.find(className),
    classNames: [...new Set([...builtIn.classNames, ...added])],
  };
}

function moduleOf({ classes }: Plugin): ContainerModule {
  return new ContainerModule(({ bind }) => {
    for (const [name, type] of classes) bind<BeanClass>(name).toConstantValue(type);
  });
}
