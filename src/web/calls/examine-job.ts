import { randomUUID } from 'node:crypto';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import type { ManagedJob } from '../jobs/managed-job.js';
import { runCommand } from '../jobs/run-command.js';

export interface ExplainQuery {
  url: string;
  via?: string;
  hops?: string;
  history?: boolean;
}

/** Checks the job's config, or a draft of it. The draft lies beside the config meanwhile, for its relative paths. */
export async function checkConfig(job: ManagedJob, draft: string | undefined): Promise<object> {
  if (draft === undefined) return runCommand('check', job.options, [], [job.config]);
  const path = join(job.folder, `.draft-${randomUUID()}`);
  try {
    await writeFile(path, draft);
    const verdict = await runCommand('check', job.options, [], [path]);
    return JSON.parse(JSON.stringify(verdict), (_, value: unknown) => (value === path ? job.config : value)) as object;
  } finally {
    await rm(path, { force: true });
  }
}

/** A running job judges by its live rules. Looking through the logs and WARCs takes a while, so it does that on request. */
export async function explainUrl(job: ManagedJob, { url, via, hops, history }: ExplainQuery): Promise<object> {
  const flags = [via && `--via=${via}`, hops && `--hops=${hops}`].flatMap((each) => each || []);
  const stored: { via?: string; hopPath?: string } =
    job.isRunning && !history ? {} : await runCommand('explain', job.options, flags, [job.config, url]);
  if (!job.isRunning) return stored;
  const hopPath = stored.hopPath ?? (hops || 'L').replace('-', '');
  return { ...stored, ...(await job.built().call('judge', url, stored.via ?? via ?? '', hopPath)) };
}
