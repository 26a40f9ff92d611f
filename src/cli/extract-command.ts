import type { Command } from 'commander';
import { loadTrial } from '../engine/index.js';
import type { Uri } from '../uri/index.js';
import { crawlUriOf, uriArgument, withDryJob, withWayOptions, type WayFlags } from './dry-job.js';
import { UsageError } from './exit-code.js';
import { withJobOptions, type JobFlags } from './job-options.js';
import { printLine } from './print.js';
import { printable, warn } from './printable.js';
import { guessType, readSavedFile } from './saved-file.js';

interface ExtractFlags extends JobFlags, WayFlags {
  url: Uri;
  type?: string;
  json?: boolean;
}

export function addExtractCommand(program: Command): void {
  withWayOptions(withJobOptions(program.command('extract')))
    .description('print the links that a job would find in a saved file')
    .argument('<file>', 'the content of a reply')
    .requiredOption('--url <url>', 'the URL that the file came from', uriArgument)
    .option('--type <type>', 'its Content-Type, if the name does not tell')
    .option('--json', 'print the links as JSON')
    .action(extract);
}

async function extract(location: string, file: string, flags: ExtractFlags): Promise<void> {
  const content = readSavedFile(file);
  const type = flags.type ?? guessType(content, file, flags.url.path ?? '');
  if (type === undefined) throw new UsageError(`The type of ${file} is not known. Give it, as in --type text/html`);
  const uri = crawlUriOf(flags.url, { via: flags.via?.href ?? '', hopPath: flags.hops ?? (flags.via ? 'L' : '') });
  const { extractLinks, recallLaunch, recallUri } = await loadTrial();
  const { links, discarded, failures } = await withDryJob(location, flags, async (job) => {
    await recallUri(job, uri, (await recallLaunch(job))?.files);
    return extractLinks(job, uri, content, type);
  });
  for (const { name, message } of failures) warn(`${name}: ${message}`);
  if (discarded > 0) warn(`${discarded} more links are past frontier.maxOutlinks`);
  if (flags.json) return printLine(JSON.stringify(links, undefined, 2));
  for (const { url, hop, context, inScope } of links) {
    printLine(printable([url, hop, context.replace(/\s/g, ' '), inScope ? 'in-scope' : 'out-of-scope'].join('\t')));
  }
}
