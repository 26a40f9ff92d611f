import { fileURLToPath } from 'node:url';
import { bean, path, readLines, setting, string, ValueError, type Report } from '../../container/index.js';
import { Broadcast, type MainContext } from '../../crawl/index.js';
import { CrawlMapper } from './crawl-mapper.js';

const DOWNLOAD_MS = 60_000;

type Range = [lastQueue: string, crawler: string];

/** Gives each crawler ranges of queue names. A line of the map has the last name of a range, and then its crawler. */
@bean('org.archive.crawler.processor.LexicalCrawlMapper')
export class LexicalCrawlMapper extends CrawlMapper {
  readonly mapPath = setting(path, 'lexicalcrawlmapper.config', 'The file with the map.');
  readonly mapUri = setting(string, '', 'An http:, https: or file: URL to read the map from instead.');

  readonly loaded = new Broadcast<Range[]>((ranges) => (this.#ranges = ranges));

  #ranges: Range[] = [];

  checkBeforeLaunch(report: Report): void {
    try {
      if (!this.#isOnWeb) parseRanges(this.#readFile());
    } catch (error) {
      report(`the map cannot be used: ${(error as Error).message}`, this.#url === '' ? 'mapPath' : 'mapUri');
    }
  }

  override async startOnMain(main: MainContext): Promise<void> {
    await super.startOnMain(main);
    try {
      this.#ranges = parseRanges(this.#isOnWeb ? await download(this.#url) : this.#readFile());
    } catch (error) {
      const message = `LexicalCrawlMapper cannot use the map ${this.#url}: ${(error as Error).message}`;
      if (error instanceof ValueError) throw new ValueError(message);
      throw Object.assign(new Error(message, { cause: error }), { code: 'ERR_CRAWL_MAP' });
    }
    this.loaded.send(this.#ranges);
  }

  protected crawlerOf(queueKey: string): string {
    return (this.#ranges.find(([lastQueue]) => lastQueue >= queueKey) ?? this.#ranges[0]!)[1];
  }

  get #url(): string {
    return this.mapUri.value.trim();
  }

  get #isOnWeb(): boolean {
    return /^https?:/i.test(this.#url) && URL.canParse(this.#url);
  }

  #readFile(): Iterable<string> {
    if (this.#url === '') return readLines(this.mapPath.value.resolve());
    if (/^file:/i.test(this.#url)) return readLines(fileURLToPath(this.#url));
    throw new ValueError(`${JSON.stringify(this.#url)} is not an http:, https: or file: URL`);
  }
}

function parseRanges(lines: Iterable<string>): Range[] {
  const crawlers = new Map<string, string>();
  [...lines].forEach((line, index) => {
    const [lastQueue, crawler] = line.split('#')[0]!.trim().split(/\s+/);
    if (!lastQueue) return;
    if (crawler === undefined) throw new ValueError(`line ${index + 1} names no crawler after the queue`);
    crawlers.set(lastQueue, crawler);
  });
  if (crawlers.size === 0) throw new ValueError('it has no line with a queue and a crawler');
  return [...crawlers].sort(([a], [b]) => (a < b ? -1 : 1));
}

async function download(url: string): Promise<Iterable<string>> {
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return (await response.text()).split(/\r\n?|\n/);
}
