import { definitionsOf, type ConfigModel, type Problem, type Registry } from '../../container/index.js';
import { builtInRegistry } from '../built-in-beans.js';
import { checkResults } from './check-results.js';
import type { PluginCode } from './compile-plugins.js';
import { pluginOf, type Plugin } from './plugin.js';
import { runPlugins } from './run-plugins.js';

const NETARCHIVESUITE = /^(dk\.netarkivet|is\.hi\.bok\.deduplicator)\./;

/** The classes that a job can use. Every thread calls it with the same input. `notes` learns where classes come from. */
export async function jobRegistry(
  model: ConfigModel,
  code: PluginCode | undefined,
  notes: Problem[] = [],
): Promise<Registry> {
  const named = definitionsOf(model).filter(({ className }) => NETARCHIVESUITE.test(className ?? ''));
  if (code === undefined && named.length === 0) return builtInRegistry();

  const own = code === undefined ? [] : runPlugins(code, await import('../../plugin-api.js'));
  for (const { classes } of own) for (const [className, type] of classes) checkResults(className, type);
  const shipped = named.length === 0 ? [] : [await netarchiveSuite()];
  const registry = (await import('./with-plugins.js')).withPlugins(builtInRegistry(), [...shipped, ...own]);
  notes.push(...reviewPlugins(own));
  for (const { className, origin } of named) {
    if (!shipped[0]!.classes.has(className!) || own.some(({ classes }) => classes.has(className!))) continue;
    const message = `${className} is not part of Heritrix. The built-in module for NetarchiveSuite stands in for it.`;
    notes.push({ ...origin, message, className, kind: 'info' });
  }
  return registry;
}

export async function netarchiveSuite(): Promise<Plugin> {
  return pluginOf('NetarchiveSuite', await import('../../netarchivesuite/index.js'));
}

function* reviewPlugins(plugins: readonly Plugin[]): Generator<Problem> {
  const suppliers = new Map<string, string>();
  for (const { name: file, classes } of plugins) {
    if (classes.size === 0) {
      const remedy = 'Export a class that has a @bean name. Keep other code in a subfolder.';
      yield { file, line: 0, message: 'the plug-in brings no bean class', remedy, kind: 'warning' };
    }
    for (const className of classes.keys()) {
      const earlier = suppliers.get(className);
      suppliers.set(className, file);
      if (earlier !== undefined)
        yield { file, line: 0, message: `${className} replaces the class in ${earlier}`, kind: 'warning' };
      else if (builtInRegistry().find(className))
        yield { file, line: 0, message: `${className} replaces the built-in class`, kind: 'info' };
    }
  }
}
