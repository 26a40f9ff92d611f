import { Option, type Command } from 'commander';
import type { StartOptions } from '../engine/index.js';
import { followLaunch } from './follow-launch.js';
import { loadJobFor, withJobOptions, type JobFlags } from './job-options.js';

export function addRunCommand(program: Command): void {
  withJobOptions(program.command('run'))
    .description('crawl a job, or continue its unfinished launch')
    .option('--fresh', 'start a new launch even if the last one is unfinished')
    .addOption(
      new Option('--checkpoint <name>', 'start a new launch from a checkpoint, or from "latest"').conflicts('fresh'),
    )
    .action(async (location: string, flags: JobFlags & StartOptions) => {
      await followLaunch(await loadJobFor(location, flags), flags);
    });
}
