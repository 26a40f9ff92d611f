import { existsSync, readdirSync, realpathSync, statSync } from 'node:fs';
import { cp } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';

const USUAL_CONFIG = 'crawler-beans.cxml';

const withoutProfile = (name: string): string => name.replace(/^profile-/, '');

/** The name of the config that makes a folder a job. `profile-` does not count, so a copy keeps its original's choice. */
export function primaryConfig(folder: string): string | undefined {
  const configs = readdirSync(folder).filter((name) => /\.cxml$|^(profile-)?crawler-beans\.groovy$/.test(name));
  const plainNames = configs.map(withoutProfile).sort();
  const chosen = plainNames.includes(USUAL_CONFIG) ? USUAL_CONFIG : plainNames[0];
  return configs.find((name) => name === chosen) ?? configs.find((name) => withoutProfile(name) === chosen);
}

/** Copies the files beside a job's config, and the folders that hold further inputs. */
export async function copyInputs(config: string, folder: string, asProfile: boolean): Promise<void> {
  const newConfig = (asProfile ? 'profile-' : '') + withoutProfile(basename(config));
  for (const entry of readdirSync(dirname(config))) {
    const from = join(dirname(config), entry);
    const isConfig = entry === basename(config);
    if (!isConfig && (entry === newConfig || !isInput(from))) continue;
    await cp(realpathSync(from), join(folder, isConfig ? newConfig : entry), {
      recursive: true,
      // Through a link, editing the copy would change the original. The links that npm makes among plug-ins must stay.
      dereference: entry !== 'plugins',
      filter: (path) => existsSync(path),
    });
  }
}

function isInput(path: string): boolean {
  if (!existsSync(path)) return false;
  const name = basename(path);
  return statSync(path).isDirectory() ? /^(resources|plugins)$/.test(name) : !/^(job\.log|latest$)/.test(name);
}
