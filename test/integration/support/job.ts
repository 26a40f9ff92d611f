import { existsSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { start, type Run, type RunOptions, type RunResult } from './command.js';
import { readCrawlLog, type LogLine } from './crawl-log.js';
import { startDns, type DnsServer } from './dns-server.js';
import { temporaryFolder, until } from './fixtures.js';
import { readWarc, type WarcRecord } from './warc.js';

const PROFILE = new URL('../../../profiles/default/crawler-beans.cxml', import.meta.url);

const TEST_SETTINGS = {
  'metadata.operatorContactUrl': 'http://operator.test/',
  'metadata.jobName': 'test',
  'disposition.delayFactor': 0,
  'disposition.minDelayMs': 0,
  'frontier.retryDelaySeconds': 0,
  'frontier.maxRetries': 5,
};

export interface JobSpec {
  seeds?: string[];
  /** Overrides by `bean.property`, on top of no delays and five tries. */
  settings?: Record<string, string | number | boolean>;
  /** XML of further beans. */
  beans?: string;
  /** Puts beans into a chain, after the one that the key names: `{ fetchHttp: 'myProcessor' }`. */
  after?: Record<string, string | string[]>;
  /** Any other change to the config's text. */
  edit?: (config: string) => string;
  /** Further files, by their path in the job folder. */
  files?: Record<string, string | Uint8Array>;
  dns?: DnsServer;
  /** By default a temporary folder. */
  folder?: string;
}

/** A job from the default profile, with a DNS server of its own. */
export async function makeJob(spec: JobSpec = {}): Promise<TestJob> {
  const settings = Object.entries({ ...TEST_SETTINGS, ...spec.settings })
    .map(
      ([key, value]) => `<prop key="${key}">${String(value).replaceAll('&', '&amp;').replaceAll('<', '&lt;')}</prop>`,
    )
    .join('\n');
  let config = readFileSync(PROFILE, 'utf8')
    .replace(/^metadata\.\w+=\n/gm, '')
    .replace('<props>', () => `<props>\n${settings}`)
    .replace('</beans>', () => `${spec.beans ?? ''}\n</beans>`);
  for (const [earlier, names] of Object.entries(spec.after ?? {})) {
    const refs = [earlier, names].flat().map((name) => `<ref bean="${name}"/>`);
    if (!config.includes(refs[0])) throw new Error(`no chain of the profile has ${earlier}`);
    config = config.replace(refs[0], refs.join('\n'));
  }
  const job = new TestJob(spec.folder ?? join(temporaryFolder(), 'job'), spec.dns ?? (await startDns()));
  job.write('crawler-beans.cxml', spec.edit?.(config) ?? config);
  job.write('seeds.txt', (spec.seeds ?? []).map((seed) => `${seed}\n`).join(''));
  for (const [name, content] of Object.entries(spec.files ?? {})) job.write(name, content);
  return job;
}

export class TestJob {
  constructor(
    public folder: string,
    readonly dns: DnsServer,
  ) {}

  start(flags: string[] = [], options?: RunOptions): Run {
    return start(['run', this.folder, this.dns.flag, ...flags], options);
  }

  /** Runs to the end, whatever the exit code. */
  run(flags?: string[], options?: RunOptions): Promise<RunResult> {
    return this.start(flags, options).ended;
  }

  /** Runs to the end, and throws with the output unless the exit code is 0. */
  async crawl(flags?: string[], options?: RunOptions): Promise<RunResult> {
    const result = await this.run(flags, options);
    if (result.code !== 0) throw new Error(`the crawl ended with ${result.code ?? result.signal}:\n${result.output}`);
    return result;
  }

  /** A line reaches a log before its commit is complete. This waits for the commit that may be under way. */
  async committed(): Promise<void> {
    const written = () => this.read('state/inheritrix/launch/WRITTEN');
    const [before, end] = [written(), Date.now() + 700];
    await until(() => written() !== before || Date.now() > end);
  }

  /** Runs until crawl.log has more than so many committed lines, and then kills the process. */
  async killAfter(lines: number): Promise<void> {
    const run = this.start();
    await until(() => this.crawlLog().length > lines);
    await this.committed();
    await run.kill();
  }

  path(...parts: string[]): string {
    return join(this.folder, ...parts);
  }

  /** Empty if the file does not exist. */
  read(name: string): string {
    return existsSync(this.path(name)) ? readFileSync(this.path(name), 'utf8') : '';
  }

  write(name: string, content: string | Uint8Array): void {
    mkdirSync(dirname(this.path(name)), { recursive: true });
    writeFileSync(this.path(name), content);
  }

  /** Sorted; empty if the folder does not exist. */
  list(name = '.'): string[] {
    return existsSync(this.path(name)) ? readdirSync(this.path(name)).sort() : [];
  }

  launches(): string[] {
    return this.list().filter((name) => /^\d{14}$/.test(name));
  }

  /** With the parts that checkpoints have set aside, oldest first. */
  crawlLog(launch = 'latest'): LogLine[] {
    const parts = this.list(`${launch}/logs`).filter((name) => name.startsWith('crawl.log.cp'));
    return [...parts, 'crawl.log'].flatMap((name) => readCrawlLog(this.path(launch, 'logs', name)));
  }

  warcFiles(launch = 'latest'): string[] {
    return this.list(`${launch}/warcs`).map((name) => this.path(launch, 'warcs', name));
  }

  async records(launch = 'latest'): Promise<WarcRecord[]> {
    const records = [];
    for (const file of this.warcFiles(launch)) records.push(await readWarc(file));
    return records.flat();
  }
}
