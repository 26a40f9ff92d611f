import { basename, dirname } from 'node:path';
import type { Command } from 'commander';
import { loadTrial } from '../engine/index.js';
import { formatDecimal } from '../java/index.js';
import { withScratchFolder } from '../sources/with-scratch-folder.js';
import { exitOnSignal } from './exit-on-signal.js';
import { followLaunch } from './follow-launch.js';
import { loadJobFor, withJobOptions, type JobFlags } from './job-options.js';
import { shownPath } from './launch-texts.js';
import { printable, warn } from './printable.js';

export function addReplayCommand(program: Command): void {
  withJobOptions(program.command('replay'))
    .description("run a job against an earlier crawl's WARCs in place of the network")
    .argument('<warc...>', 'WARC files, or folders that hold them')
    .action(replay);
}

async function replay(location: string, sources: string[], flags: JobFlags): Promise<void> {
  const { withArchive } = await loadTrial();
  const leaveSignals = exitOnSignal();
  await withScratchFolder(async (scratch) => {
    const job = await loadJobFor(location, flags, { kind: 'replay', scratch });
    await withArchive(job, sources, warn, async (warcs, urls) => {
      leaveSignals();
      console.log(
        `Replaying ${formatDecimal(urls, 0)} URLs from ${warcs.length === 1 ? 'one WARC' : `${warcs.length} WARCs`}`,
      );
      const launch = await followLaunch(job, {});
      if (launch.isInterrupted) return;
      // The source may have been the job's `latest`, which is this launch now.
      const folders = new Set(warcs.map(dirname).map((path) => (basename(path) === 'warcs' ? dirname(path) : path)));
      const command = `inheritrix compare ${[...folders].map(shownPath).join(' ')} --with ${shownPath(launch.folder.path)}`;
      console.log(printable(`To see what differs: ${command}`));
    });
  });
}
