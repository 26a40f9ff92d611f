import { once } from 'node:events';
import { mkdtempSync, realpathSync, rmSync } from 'node:fs';
import { createServer, type AddressInfo } from 'node:net';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';

const cleanUps: (() => unknown)[] = [];

// Scripts outside mocha may use the support too.
if ('afterEach' in globalThis) {
  afterEach(async function () {
    this.timeout(20_000);
    for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  });
}

/** Runs when the current test ends, last first. So jobs and sites last for one test, even if a `before` made them. */
export function afterTest(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

/** With KEEP_TEST_FOLDERS set, the folder stays for a look. */
export function temporaryFolder(): string {
  const folder = realpathSync(mkdtempSync(join(tmpdir(), 'inheritrix-test-')));
  afterTest(() => (process.env.KEEP_TEST_FOLDERS ? console.log(folder) : rmSync(folder, { recursive: true })));
  return folder;
}

/** Polls until the condition is truthy, and returns its value. */
export async function until<T>(condition: () => T | Promise<T>, timeoutMs = 40_000): Promise<T> {
  for (const end = Date.now() + timeoutMs; Date.now() < end; await sleep(20)) {
    const value = await condition();
    if (value) return value;
  }
  throw new Error(`this never came true: ${String(condition)}`);
}

export async function freePorts(count: number): Promise<number[]> {
  const servers = Array.from({ length: count }, () => createServer().listen(0, '127.0.0.1'));
  await Promise.all(servers.map((server) => once(server, 'listening')));
  const ports = servers.map((server) => (server.address() as AddressInfo).port);
  await Promise.all(servers.map((server) => once(server.close(), 'close')));
  return ports;
}
