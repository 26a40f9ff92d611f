import { cp, readdir, rm } from 'node:fs/promises';
import { basename, join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { mayExist } from '../store/index.js';

const LOCK = /^(lock|\.parentlock|Singleton\w+)$/;

/**
 * Starts a browser on a profile in a folder that lasts as long as it does. A given profile is copied, since
 * only one browser at a time can use it, and would change it.
 */
export async function withBrowserFolder(
  folder: string,
  givenProfile: string | undefined,
  launch: (profile: string) => Promise<Browser>,
): Promise<Browser> {
  const profile = join(folder, 'profile');
  try {
    // A browser too takes a missing profile for a new one.
    if (givenProfile !== undefined && mayExist(givenProfile))
      await cp(givenProfile, profile, {
        recursive: true,
        dereference: true,
        filter: (path) => !LOCK.test(basename(path)),
      });
    const browser = await launch(profile);
    browser.process()?.once('exit', () => void discard(folder));
    return browser;
  } catch (error) {
    await discard(folder);
    throw error;
  }
}

export async function discardFrom(folder: string, prefix = ''): Promise<void> {
  const names = await readdir(folder).catch(() => []);
  for (const name of names) if (name.startsWith(prefix)) await discard(join(folder, name));
}

/** What stays is removed when the job next starts or stops. */
const discard = (path: string): Promise<void> => rm(path, { recursive: true, force: true }).catch(() => {});
