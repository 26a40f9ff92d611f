import { fileURLToPath } from 'node:url';
import { bean, path, readLines, setting, string, type Report } from '../../container/index.js';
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
    if (this.mapUri.value.trim() !== '') return;
    try {
      parseRanges(readLines(this.mapPath.value.resolve()));
    } catch (error) {
      report(`the map cannot be used: ${(error as Error).message}`, 'mapPath');
    }
  }

  override async startOnMain(main: MainContext): Promise<void> {
    await super.startOnMain(main);
    const url = this.mapUri.value.trim();
    try {
      this.#ranges = parseRanges(url === '' ? readLines(this.mapPath.value.resolve()) : await download(url));
    } catch (error) {
      const message = `LexicalCrawlMapper cannot use the map ${url}: ${(error as Error).message}`;
      throw Object.assign(new Error(message, { cause: error }), { code: 'ERR_CRAWL_MAP' });
    }
    this.loaded.send(this.#ranges);
  }

  protected crawlerOf(queueKey: string): string {
    return (this.#ranges.find(([lastQueue]) => lastQueue >= queueKey) ?? this.#ranges[0]!)[1];
  }
}

function parseRanges(lines: Iterable<string>): Range[] {
  const crawlers = new Map<string, string>();
  [...lines].forEach((line, index) => {
    const [lastQueue, crawler] = line.split('#')[0]!.trim().split(/\s+/);
    if (!lastQueue) return;
    if (crawler === undefined) throw new Error(`line ${index + 1} names no crawler after the queue`);
    crawlers.set(lastQueue, crawler);
  });
  if (crawlers.size === 0) throw new Error('it has no line with a queue and a crawler');
  return [...crawlers].sort(([a], [b]) => (a < b ? -1 : 1));
}

async function download(url: string): Promise<Iterable<string>> {
  if (/^file:/i.test(url)) return readLines(fileURLToPath(url));
  const response = await fetch(url, { signal: AbortSignal.timeout(DOWNLOAD_MS) });
  if (!response.ok) throw new Error(`the server answered with status ${response.status}`);
  return (await response.text()).split(/\r\n?|\n/);
}
