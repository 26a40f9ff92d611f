import { spawnSync } from 'node:child_process';
import { existsSync, mkdirSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, join, resolve } from 'node:path';

/** A failure that the user can put right, shown without a stack. */
export class HarnessError extends Error {}

const REMEDIES = {
  java: 'Install Java 17 or later (Debian: default-jre-headless).',
  mvn: 'Install Maven (Debian: maven).',
  nginx: 'Install nginx (Debian: nginx).',
  openssl: 'Install OpenSSL (Debian: openssl).',
  'apt-get': 'Without Debian packages, name a folder of web pages with --pages.',
  'dpkg-deb': 'Without Debian packages, name a folder of web pages with --pages.',
};

export function findTool(name) {
  const folders = [...(process.env.PATH ?? '').split(delimiter), '/usr/sbin', '/usr/local/sbin'];
  const path = folders.map((folder) => join(folder, name)).find(existsSync);
  if (!path) throw new HarnessError(`${name} is not on the PATH. ${REMEDIES[name]}`);
  return path;
}

export function runTool(name, args, cwd) {
  const { status, stdout, stderr, error } = spawnSync(findTool(name), args, {
    cwd,
    encoding: 'utf8',
    timeout: 20 * 60_000,
  });
  if (status !== 0) throw new HarnessError(`${name} ${args.join(' ')} failed:\n${error?.message ?? stdout + stderr}`);
}

/** A folder for downloads and jobs, outside the project. */
export function cacheFolder(...names) {
  const { INHERITRIX_BENCH_CACHE, XDG_CACHE_HOME = join(homedir(), '.cache') } = process.env;
  const folder = resolve(INHERITRIX_BENCH_CACHE ?? join(XDG_CACHE_HOME, 'inheritrix-bench'), ...names);
  mkdirSync(folder, { recursive: true });
  return folder;
}
