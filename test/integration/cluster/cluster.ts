import { expect } from 'chai';
import { KafkaBroker } from '../support/kafka.js';
import { inheritrix, links, makeJob, startDns, startSite, until } from '../support/index.js';
import type { JobSpec, Reply, Run, SeenRequest, Site, TestJob } from '../support/index.js';

export const broker = new KafkaBroker();
export const DELAY_MS = 150;
let crawls = 0;

export interface Node {
  job: TestJob;
  run: Run;
}

export interface Web extends Site {
  hosts: string[];
  /** Lets the chains end a few pages on. Until then they are endless, so no test races against the crawl. */
  end(): void;
  /** All that a crawl logs, once the chains have an end. */
  urls(): string[];
}

/** Each host has a chain of pages, and each page also leads to its like on the next host. */
export async function startWeb(special?: (request: SeenRequest) => Reply): Promise<Web> {
  const hosts = Array.from({ length: 12 }, (_, index) => `site-${index}.test`);
  let [furthest, last] = [0, Infinity];
  const site: Site = await startSite((request) => {
    const { host, path } = request;
    if (path === '/robots.txt')
      return { headers: { 'Content-Type': 'text/plain' }, body: 'User-agent: *\nDisallow: /private' };
    if (!/^\/\d*$/.test(path) || !hosts.includes(host)) return special?.(request);
    const page = Number(path.slice(1));
    furthest = Math.max(furthest, page);
    const next = hosts[(hosts.indexOf(host) + 1) % hosts.length];
    const body = page < last ? links(`/${page + 1}`, site.url(`/${page + 1}`, next)) : links('/private');
    const headers = page === 0 ? { 'Set-Cookie': `visitor=${host}` } : {};
    return special?.(request) ?? { delayMs: 20, body, headers };
  });
  const urls = () => {
    const paths = [
      '/robots.txt',
      '/favicon.ico',
      '/private',
      '/',
      ...Array.from({ length: last }, (_, at) => `/${at + 1}`),
    ];
    return hosts.flatMap((host) => [`dns:${host}`, ...paths.map((path) => site.url(path, host))]).sort();
  };
  return { ...site, hosts, urls, end: () => void (last = Math.min(last, furthest + 3)) };
}

/** Waits until the node has fetched further pages. */
export async function fetchesMore({ job, run }: Node, count = 1): Promise<void> {
  const pages = () => job.crawlLog().filter(({ url }) => /\/\d+$/.test(url)).length;
  const wanted = pages() + count;
  await until(() => pages() >= wanted || run.result.code !== null);
  expect(run.result.code, run.result.output).to.equal(null);
}

export const holds = ({ job }: Node, partitions: number): boolean =>
  job.read('job.log').trimEnd().endsWith(`${partitions} of 6 partitions`);

/** One crawl, and the jobs of its nodes. */
export class Cluster {
  readonly name = `crawl-${++crawls}`;
  readonly nodes: Node[] = [];
  readonly flags = [
    '--cluster',
    broker.plain,
    '--cluster-name',
    this.name,
    '--cluster-partitions',
    '6',
    '--cluster-session',
    '4',
  ];

  constructor(
    private readonly web: Web,
    private readonly spec: JobSpec = {},
  ) {}

  async makeJob(settings: JobSpec['settings'] = {}): Promise<TestJob> {
    const { web, spec } = this;
    return makeJob({
      seeds: web.hosts.map((host) => web.url('/', host)),
      dns: await startDns(),
      ...spec,
      settings: {
        'disposition.minDelayMs': DELAY_MS,
        'crawlController.workerThreads': 1,
        'scope.rules[2].maxHops': 1000,
        ...spec.settings,
        ...settings,
      },
    });
  }

  async add(job?: TestJob, flags: string[] = [], env?: Record<string, string>): Promise<Node> {
    job ??= await this.makeJob();
    const node = { job, run: job.start([...this.flags, ...flags], { env }) };
    this.nodes.push(node);
    return node;
  }

  /** Returns when each of them is fetching. */
  async start(count: number): Promise<Node[]> {
    const nodes = [];
    while (nodes.length < count) nodes.push(await this.add());
    for (const node of nodes) await fetchesMore(node);
    return nodes;
  }

  async ended(nodes = this.nodes): Promise<void> {
    this.web.end();
    for (const { run } of nodes) expect((await run.ended).code, run.result.output).to.equal(0);
  }

  get jobs(): TestJob[] {
    return [...new Set(this.nodes.map(({ job }) => job))];
  }

  get logged(): string[] {
    return this.jobs.flatMap((job) => job.crawlLog().map(({ url }) => url)).sort();
  }

  async status(): Promise<any> {
    return JSON.parse((await inheritrix(['cluster', 'status', this.name, '--cluster', broker.plain, '--json'])).stdout);
  }

  /** Every URL is captured, no host was asked too soon or twice at once, and so many at most were repeated on each. */
  async expectWhole(repeatsPerHost = 0): Promise<void> {
    const { hosts, requests } = this.web;
    const urls = this.web.urls();
    expect([...new Set(this.logged)]).to.deep.equal(urls);
    const records = (await Promise.all(this.jobs.map((job) => job.records()))).flat();
    const captured = new Set(records.filter(({ type }) => type === 'response').map(({ url }) => url));
    expect([...captured].sort()).to.deep.equal(urls.filter((url) => !url.endsWith('/private')));
    for (const host of hosts) {
      const asked = requests.filter((request) => request.host === host);
      const repeats = asked.length - new Set(asked.map(({ path }) => path)).size;
      expect(repeats, `repeats on ${host}`).to.be.at.most(repeatsPerHost);
      asked.slice(1).forEach(({ arrivedAt, path }, at) => {
        const pause = arrivedAt - (asked[at].answeredAt ?? asked[at].arrivedAt);
        expect(pause, `the pause before ${host}${path}`).to.be.at.least(DELAY_MS - 1);
      });
    }
  }
}
