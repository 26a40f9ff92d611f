// A job as an earlier release left it, packed into one file, and the site that it was crawling.
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { gunzipSync, gzipSync } from 'node:zlib';
import { startDns } from './dns-server.js';
import { temporaryFolder } from './fixtures.js';
import { TestJob } from './job.js';
import { links, startSite } from './site.js';

export const STORED = { pages: 60, checkpointAt: 10, killedAt: 20 };

const NOT_NEEDED = /^latest|(^|\/)(job\.log|LOG|LOG\.old|LOCK|lock\/.*|reports\/.*)$/;
const fixture = (name: string): URL => new URL(`../fixtures/${name}.json.gz`, import.meta.url);

/** A tree of pages behind a seed that redirects. It is reached as a proxy, so that the stored URLs hold no port. */
export async function startStoredSite(isHeld = (_page: number): boolean => false) {
  const site = await startSite(({ path: url }) => {
    const { host, pathname } = new URL(url);
    if (pathname === '/robots.txt') return 'User-agent: *\nDisallow: /private';
    if (!/^\/\d+$/.test(pathname)) return undefined;
    if (host === 'old.test') return { status: 301, headers: { Location: 'http://site.test/0' } };
    const page = Number(pathname.slice(1));
    if (isHeld(page)) return () => {};
    const children = [1, 2, 3].map((child) => page * 3 + child).filter((child) => child <= STORED.pages);
    return {
      headers: { ETag: `"${page}"`, ...(page === 0 && { 'Set-Cookie': 'visitor=7' }) },
      body: `<p>Page ${page}</p>${links('/0', '/private', ...children.map((child) => `/${child}`))}`,
    };
  });
  const flags = ['--set', 'fetchHttp.httpProxyHost=127.0.0.1', '--set', `fetchHttp.httpProxyPort=${site.port}`];
  return { site, flags };
}

export function packJob(job: TestJob, name: string): void {
  const files = (readdirSync(job.folder, { recursive: true }) as string[])
    .filter((file) => !NOT_NEEDED.test(file) && statSync(job.path(file)).isFile())
    .map((file) => [file, readFileSync(job.path(file), 'base64')]);
  writeFileSync(fixture(name), gzipSync(JSON.stringify(Object.fromEntries(files.sort()))));
}

export async function unpackJob(name: string): Promise<TestJob> {
  const job = new TestJob(temporaryFolder(), await startDns());
  const files: Record<string, string> = JSON.parse(String(gunzipSync(readFileSync(fixture(name)))));
  for (const [file, content] of Object.entries(files)) job.write(file, Buffer.from(content, 'base64'));
  return job;
}
