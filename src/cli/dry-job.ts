import { InvalidArgumentError, type Command } from 'commander';
import { CrawlUri } from '../crawl/index.js';
import { loadTrial, type Job, type Way } from '../engine/index.js';
import { withScratchFolder } from '../sources/with-scratch-folder.js';
import { Uri, UriError, withImpliedHttp } from '../uri/index.js';
import { exitOnSignal } from './exit-on-signal.js';
import { loadJobFor, type JobFlags } from './job-options.js';
import { warn } from './printable.js';

export interface WayFlags {
  via?: Uri;
  hops?: string;
}

export function uriArgument(text: string): Uri {
  try {
    return Uri.parse(/^(dns|whois):/.test(text) ? text : withImpliedHttp(text.trim()));
  } catch (error) {
    throw error instanceof UriError ? new InvalidArgumentError(`It is not a usable URI: ${error.message}`) : error;
  }
}

function hopsArgument(text: string): string {
  if (/^(-|(\d+\+)?[LPEXRIMS]*)$/i.test(text)) return text.toUpperCase().replace('-', '');
  throw new InvalidArgumentError('Write the hop path as crawl.log does, such as LLE, or - for a seed.');
}

export const withWayOptions = (command: Command): Command =>
  command
    .option('--via <url>', 'the page that links to it', uriArgument)
    .option('--hops <path>', 'its hop path from a seed, such as LLE', hopsArgument);

export function crawlUriOf(uri: Uri, { via, hopPath }: Way): CrawlUri {
  const crawlUri = new CrawlUri(uri, hopPath, via === '' ? undefined : Uri.parse(via));
  crawlUri.isSeed = hopPath === '';
  return crawlUri;
}

/** Lends a job that can judge URIs and read pages, and that neither fetches nor writes. */
export async function withDryJob<T>(location: string, flags: JobFlags, work: (job: Job) => Promise<T>): Promise<T> {
  exitOnSignal();
  return withScratchFolder(async (scratch) => {
    const job = await loadJobFor(location, flags, { kind: 'dry', scratch });
    await (await loadTrial()).startDryRun(job, warn);
    return work(job);
  });
}
