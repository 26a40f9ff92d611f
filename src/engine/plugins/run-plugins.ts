import { createRequire } from 'node:module';
import { fileURLToPath } from 'node:url';
import { ConfigError } from '../../container/index.js';
import { API_NAME, type PluginCode } from './compile-plugins.js';
import { pluginOf, type Plugin } from './plugin.js';

type Script = (module: { exports: (() => object)[] }, require: (name: string) => unknown) => void;

/** Runs the plug-ins on this thread. `api` has this very program's classes, so they need no package of their own. */
export function runPlugins({ files, script }: PluginCode, api: object): Plugin[] {
  // With this, a stack names the plug-in's own files and lines.
  process.setSourceMapsEnabled(true);
  const mapAt = script.lastIndexOf('//# sourceMappingURL=');
  const source = `(module, require) => {${script.slice(0, mapAt)}}\n//# sourceURL=plug-ins\n${script.slice(mapAt)}`;
  const require = createRequire(files[0]!);
  const module = { exports: [] as (() => object)[] };
  ((0, eval)(source) as Script)(module, (name): unknown => (name === API_NAME ? api : require(name)));
  return files.map((file, index) => {
    try {
      return pluginOf(file, module.exports[index]!());
    } catch (error) {
      const message = `the plug-in failed to load: ${error instanceof Error ? error.message : String(error)}`;
      throw new ConfigError([{ file, line: lineIn(file, error), message }]);
    }
  });
}

function lineIn(file: string, error: unknown): number {
  const frames = error instanceof Error ? (error.stack ?? '').matchAll(/(?:\(|at )([^()\n]+):(\d+):\d+\)?$/gm) : [];
  for (const [, place, line] of frames) {
    if ((place!.startsWith('file:') ? fileURLToPath(place!) : place) === file) return Number(line);
  }
  return 0;
}
