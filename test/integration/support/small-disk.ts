import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterTest, temporaryFolder } from './fixtures.js';

export interface SmallDisk {
  /** Where the test and the crawler find it. */
  path: string;
  fill(leaveBytes?: number): void;
  makeRoom(): void;
}

/**
 * A real file system of 16 MB, or undefined where none can be mounted. It is mounted in a helper process's own
 * namespace and reached through /proc, so it needs no root and vanishes with the test.
 */
export async function mountSmallDisk(): Promise<SmallDisk | undefined> {
  const point = temporaryFolder();
  const script = 'mount -t tmpfs -o size=16m tmpfs "$0" && echo mounted && read _';
  // Root needs no user namespace, which some systems forbid.
  const namespaces = process.getuid?.() === 0 ? '-m' : '-rm';
  const holder = spawn('unshare', [namespaces, 'sh', '-c', script, point], { stdio: ['pipe', 'pipe', 'ignore'] });
  const outcomes = [once(holder.stdout, 'data').then(() => true), once(holder, 'close').then(() => false)];
  if (!(await Promise.race(outcomes).catch(() => false))) {
    console.log(`\nSkipping a full-disk test: "unshare ${namespaces}" cannot mount a tmpfs here.`);
    return undefined;
  }
  afterTest(() => holder.stdin.end());
  const path = `/proc/${holder.pid}/root${point}`;
  return {
    path,
    fill(leaveBytes = 0) {
      writeFileSync(join(path, 'spare'), Buffer.alloc(leaveBytes));
      try {
        writeFileSync(join(path, 'filler'), Buffer.alloc(16 << 20));
      } catch (error) {
        if (error.code !== 'ENOSPC') throw error;
      }
      rmSync(join(path, 'spare'));
    },
    makeRoom: () => rmSync(join(path, 'filler')),
  };
}

/** A crawl tries a failed scratch folder again within this time. */
export const LONGER_THAN_A_RETRY_MS = 7000;
