import { ConfigError, ConfigFile, settingsOf, type Problem } from '../container/index.js';
import { launchProblems, loadJob, type Job, type JobOptions } from './load-job.js';

export interface Verdict {
  /** Whether there are no errors. */
  readonly loads: boolean;
  /** Whether `run` would start the crawl. */
  readonly launches: boolean;
  readonly errors: readonly Problem[];
  /** Those of the kind `launch` stop a launch. */
  readonly warnings: readonly Problem[];
  readonly notes: readonly Problem[];
}

/** Loads a job and looks at the files that it names. It writes nothing and uses no network. */
export async function checkJob(location: string, options: JobOptions = {}): Promise<Verdict> {
  let job: Job;
  try {
    job = await loadJob(location, options);
  } catch (error) {
    if (error instanceof ConfigError) return verdictOf(error.problems, error.notes);
    throw error;
  }
  const obstacles = launchProblems(job).map((problem): Problem => ({ ...problem, kind: 'launch' }));
  const isNew = ({ file, line }: Problem) => !obstacles.some((other) => other.file === file && other.line === line);
  return verdictOf([], [...obstacles, ...[...missingInputs(job), ...skippedLines(job)].filter(isNew), ...job.notes]);
}

function verdictOf(errors: readonly Problem[], findings: readonly Problem[]): Verdict {
  const isWarning = ({ kind }: Problem) => kind === 'warning' || kind === 'launch';
  return {
    loads: errors.length === 0,
    launches: errors.length === 0 && !findings.some(({ kind }) => kind === 'launch'),
    errors,
    warnings: findings.filter(isWarning),
    notes: findings.filter((finding) => !isWarning(finding)),
  };
}

/** A launch reads these as empty, as Heritrix does, which is rarely what the operator wants. */
function* missingInputs({ container }: Job): Generator<Problem> {
  for (const bean of container.beans) {
    for (const [name, setting] of settingsOf(bean)) {
      const source = setting.peek();
      const isInput = setting.type.name.endsWith('text source') || /(Source|Load)File$/.test(name);
      if (!isInput || !(source instanceof ConfigFile) || source.isEmpty) continue;
      if (source.path.value.includes('${launchId}') || source.exists) continue;
      const message = `${name}: there is no file ${source.resolve()}, so it is read as empty`;
      yield {
        ...(setting.origin ?? container.originOf(bean)),
        bean: container.labelOf(bean),
        message,
        kind: 'warning',
      };
    }
  }
}

function skippedLines({ beans, container }: Job): Problem[] {
  const problems: Problem[] = [];
  for (const bean of beans) {
    const place = { ...container.originOf(bean), bean: container.labelOf(bean) };
    try {
      bean.reviewInputs?.((message) => problems.push({ ...place, message, kind: 'warning' }));
    } catch (error) {
      // A file that cannot be read is among the obstacles to a launch.
      if (!(error instanceof ConfigError)) throw error;
    }
  }
  return problems;
}
