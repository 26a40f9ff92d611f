import { readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Problem } from '../../container/index.js';

const MODULE = /(?<!\.d|\.test)\.[cm]?[jt]s$/;
const JAVA = /\.(jar|class|java|groovy)$/;

/** The modules directly in the job's `plugins` folder, by name, and then those that the operator named. */
export function pluginFiles(jobDir: string, named: readonly string[], notes: Problem[]): string[] {
  const folder = join(jobDir, 'plugins');
  const names = statSync(folder, { throwIfNoEntry: false })?.isDirectory() ? readdirSync(folder).sort() : [];
  for (const name of names.filter((each) => JAVA.test(each))) {
    const message = 'it is passed over: a plug-in is written in JavaScript or TypeScript';
    notes.push({ file: join(folder, name), line: 0, message, kind: 'warning' });
  }
  const inFolder = names.filter((name) => MODULE.test(name) && !name.startsWith('.'));
  return [...new Set([...inFolder.map((name) => join(folder, name)), ...named.map((file) => resolve(file))])];
}
