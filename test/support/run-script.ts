import { spawnSync } from 'node:child_process';

/** Runs a module's text in a process of its own, for what needs V8's flags. It imports from the project's root. */
export function runScript(flags, text) {
  const args = [...flags, '--import=tsx/esm', '--input-type=module', '--eval', text];
  const { stdout, stderr } = spawnSync(process.execPath, args, {
    cwd: new URL('../..', import.meta.url),
    encoding: 'utf8',
  });
  if (stderr !== '') throw new Error(stderr);
  return JSON.parse(stdout);
}
