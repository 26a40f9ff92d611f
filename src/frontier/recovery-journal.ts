import type { CrawlUri, Disposition, OutputFile } from '../crawl/index.js';
import { timestamp14 } from '../java/index.js';

const LINES_PER_TIMESTAMP = 10_000;

/** Writes frontier.recover.gz, from which Java Heritrix can take a crawl over. Our own recovery does not need it. */
export class RecoveryJournal {
  #lines = 0;

  constructor(private readonly file: OutputFile) {}

  added(uri: CrawlUri): void {
    this.#write(`F+ ${withOrigin(uri)}\n`);
  }

  emitted(uri: CrawlUri): void {
    this.#write(`Fe ${uri.uri.href}\n`);
  }

  included(uri: CrawlUri): void {
    this.#write(`Fi ${uri.uri.href}\n`);
  }

  finished(uri: CrawlUri, disposition: Disposition): void {
    if (disposition === 'succeeded') this.#write(`Fs ${withOrigin(uri)}\n`);
    else if (disposition === 'failed') this.#write(`Ff ${withOrigin(uri)}\n`);
    else this.#write(`${disposition === 'retried' ? 'Fr' : 'Fd'} ${uri.uri.href}\n`);
  }

  #write(line: string): void {
    this.file.append(line);
    if (++this.#lines % LINES_PER_TIMESTAMP === 0) this.file.append(`T ${timestamp14(Date.now())}\n`);
  }
}

const withOrigin = ({ uri, hopPath, via }: CrawlUri): string => `${uri.href} ${hopPath} ${via?.href ?? ''}`;
