import { readdirSync } from 'node:fs';

const USUAL_CONFIG = 'crawler-beans.cxml';

export const withoutProfile = (name: string): string => name.replace(/^profile-/, '');

/** The name of the config that makes a folder a job. `profile-` does not count, so a copy keeps its original's choice. */
export function primaryConfig(folder: string): string | undefined {
  const configs = readdirSync(folder).filter((name) => /\.cxml$|^(profile-)?crawler-beans\.groovy$/.test(name));
  const plainNames = configs.map(withoutProfile).sort();
  const chosen = plainNames.includes(USUAL_CONFIG) ? USUAL_CONFIG : plainNames[0];
  return configs.find((name) => name === chosen) ?? configs.find((name) => withoutProfile(name) === chosen);
}
