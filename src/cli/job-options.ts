import { InvalidArgumentError, type Command } from 'commander';
import { formatProblem } from '../container/index.js';
import { loadJob, type Job, type JobOptions, type Trial } from '../engine/index.js';
import { switchesOf } from './improve-flag.js';
import { printable } from './printable.js';

type Pair = [key: string, value: string];

export interface JobFlags {
  set?: Pair[];
  D?: Pair[];
  plugin?: string[];
  improve?: string[];
}

/** The job argument and the flags that change how it is read. */
export function withJobOptions(command: Command): Command {
  return withJobFlags(command.argument('<job>', 'a job folder, or a config file'));
}

export function withJobFlags(command: Command): Command {
  return command
    .option(
      '--set <bean.property=value>',
      'override a setting of the config; may be repeated',
      (text, earlier?: Pair[]) => {
        if (!text.includes('=')) throw new InvalidArgumentError('Write it like crawlController.maxToeThreads=50.');
        return [...(earlier ?? []), pairOf(text)];
      },
    )
    .option('--improve <names>', 'turn on improvements, between commas, or "all"', (list, earlier?: string[]) => [
      ...(earlier ?? []),
      ...switchesOf(list),
    ])
    .option('-D <name=value>', 'set a system property, as for Java; may be repeated', (text, earlier?: Pair[]) => [
      ...(earlier ?? []),
      pairOf(text),
    ])
    .option(
      '--plugin <file>',
      'load bean classes from a JavaScript or TypeScript file; may be repeated',
      (file, earlier?: string[]) => [...(earlier ?? []), file],
    );
}

export function jobOptionsOf(flags: JobFlags): JobOptions {
  const switches = (flags.improve ?? []).map((name): Pair => [`improvements.${name}`, 'true']);
  return {
    overrides: [...switches, ...(flags.set ?? [])],
    systemProperties: Object.fromEntries(flags.D ?? []),
    plugins: flags.plugin,
  };
}

/** Loads the job and shows the config's warnings. */
export async function loadJobFor(location: string, flags: JobFlags, trial?: Trial): Promise<Job> {
  const job = await loadJob(location, { ...jobOptionsOf(flags), trial });
  for (const note of job.notes) {
    if (trial?.kind === 'dry' && note.kind !== 'warning') continue;
    console.error(printable(`${note.kind === 'warning' ? 'warning' : 'note'}: ${formatProblem(note, process.cwd())}`));
  }
  return job;
}

function pairOf(text: string): Pair {
  const [key = '', ...value] = text.split('=');
  return [key, value.join('=')];
}
