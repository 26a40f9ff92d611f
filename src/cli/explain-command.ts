import type { Command } from 'commander';
import { loadTrial, type Job, type Way } from '../engine/index.js';
import type { Uri } from '../uri/index.js';
import { crawlUriOf, uriArgument, withDryJob, withWayOptions, type WayFlags } from './dry-job.js';
import { explanationText, type Explanation } from './explanation-text.js';
import { withJobOptions, type JobFlags } from './job-options.js';
import { printLine } from './print.js';
import { printable, warn } from './printable.js';

interface ExplainFlags extends JobFlags, WayFlags {
  launch?: string;
  json?: boolean;
}

export function addExplainCommand(program: Command): void {
  withWayOptions(withJobOptions(program.command('explain')))
    .description('show what a job does with a URL and why, and what became of it in a launch')
    .argument('<url>', 'the URL', uriArgument)
    .option('--launch <folder>', "a launch of either engine, if not the job's latest")
    .option('--json', 'print the explanation as JSON')
    .action(async (location: string, uri: Uri, flags: ExplainFlags) => {
      const explanation = await withDryJob(location, flags, (job) => explain(job, uri, flags));
      printLine(flags.json ? JSON.stringify(explanation, undefined, 2) : printable(explanationText(explanation)));
    });
}

async function explain(job: Job, uri: Uri, flags: ExplainFlags): Promise<Explanation> {
  const { fateOf, judge, recallLaunch, recallUri } = await loadTrial();
  const found = await recallLaunch(job, flags.launch);
  const launch = found && { folder: found.folder, ...(await fateOf(job, found.files, uri, warn)) };

  // A variant's way is not this URL's.
  const [basis, way] = wayOf(job, uri, flags, launch?.kind === 'variant' ? undefined : launch?.ways[0]);
  const crawlUri = crawlUriOf(uri, way);
  await recallUri(job, crawlUri, found?.files);
  return { url: uri.href, ...way, basis, ...judge(job, crawlUri), launch };
}

function wayOf({ controller }: Job, uri: Uri, { via, hops }: WayFlags, found?: Way): [Explanation['basis'], Way] {
  if (via !== undefined || hops !== undefined) return ['given', { via: via?.href ?? '', hopPath: hops ?? 'L' }];
  const seeds = controller.seeds.value;
  for (const seed of seeds.seedsOf(seeds.source)) if (seed.uri.equals(uri)) return ['seed', { via: '', hopPath: '' }];
  return found ? ['launch', found] : ['assumed', { via: '', hopPath: 'L' }];
}
