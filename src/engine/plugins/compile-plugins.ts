import { readFileSync, statSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, extname, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import type * as Esbuild from 'esbuild';
import { ConfigError, type Problem } from '../../container/index.js';

export const API_NAME = 'inheritrix/plugin';

/** A job's plug-ins as plain data. Every thread runs this same code, whatever becomes of the files during the crawl. */
export interface PluginCode {
  readonly files: readonly string[];
  /** A CommonJS module. It exports one function for each file, which runs that file and returns its exports. */
  readonly script: string;
}

/** Joins the files, with all that they import by path, into one script that any supported Node can run. */
export async function compilePlugins(files: readonly string[]): Promise<PluginCode> {
  const missing = files.filter((file) => !statSync(file, { throwIfNoEntry: false })?.isFile());
  if (missing.length > 0)
    throw new ConfigError(missing.map((file) => ({ file, line: 0, message: 'no such plug-in file' })));
  const { build } = await import('esbuild');
  const root = resolve('/');
  try {
    const { outputFiles } = await build({
      stdin: {
        contents: `module.exports = [${files.map((file) => `() => require(${JSON.stringify(file)})`).join()}];`,
        resolveDir: root,
      },
      absWorkingDir: root,
      bundle: true,
      write: false,
      format: 'cjs',
      platform: 'node',
      target: 'node20.19',
      // A tsconfig.json nearby must not change what fields and decorators mean.
      tsconfigRaw: {},
      keepNames: true,
      sourcemap: 'inline',
      sourceRoot: pathToFileURL(root).href,
      sourcesContent: false,
      logLevel: 'silent',
      plugins: [{ name: 'inheritrix', setup: keepFilesInPlace }],
    });
    return { files, script: outputFiles[0]!.text };
  } catch (error) {
    const { errors } = error as Partial<Esbuild.BuildFailure>;
    if (errors === undefined) throw error;
    throw new ConfigError(errors.map((fault) => problemOf(fault, root, files[0]!)));
  }
}

/** In the joined script, each file still finds its packages and knows its address. */
function keepFilesInPlace(build: Esbuild.PluginBuild): void {
  build.onResolve({ filter: /^[\w@]/ }, async ({ path, importer, resolveDir, kind, pluginData }) => {
    if (pluginData === 'own' || resolve(path) === path) return undefined;
    if (path === API_NAME || path.startsWith('node:')) return { path, external: true };
    try {
      return { path: createRequire(importer).resolve(path), external: true };
    } catch {
      // A package may offer itself to `import` alone.
      const found = await build.resolve(path, { resolveDir, kind, pluginData: 'own' });
      if (found.errors.length === 0) return { path: found.path, external: true };
      const remedy = /^inheritrix\b/.test(path)
        ? `Import from "${API_NAME}".`
        : `Run "npm install" for it in ${resolveDir}.`;
      return { errors: [{ text: `there is no package "${path}"`, detail: remedy }] };
    }
  });
  build.onLoad({ filter: /\.[cm]?[jt]s$/ }, ({ path }) => {
    const own = { url: pathToFileURL(path).href, filename: path, dirname: dirname(path) };
    const contents = readFileSync(path, 'utf8').replace(
      /\bimport\.meta\.(url|filename|dirname)\b/g,
      (_, name: keyof typeof own) => JSON.stringify(own[name]),
    );
    return { contents, loader: extname(path).endsWith('ts') ? 'ts' : 'js' };
  });
}

function problemOf({ text, location, detail }: Esbuild.Message, root: string, fallback: string): Problem {
  const isInFile = location !== null && location.file !== '<stdin>';
  return {
    file: isInFile ? resolve(root, location.file) : fallback,
    line: isInFile ? location.line : 0,
    message: `the plug-in cannot be compiled: ${text}`,
    remedy: typeof detail === 'string' ? detail : undefined,
  };
}
