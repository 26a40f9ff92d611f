import { existsSync, readdirSync, statSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { ConfigError, readConfig, settingsOf, type ConfigModel, type Problem } from '../container/index.js';
import { addDedupHistory } from '../improve/index.js';
import { buildCrawl, type Crawl } from './build-crawl.js';
import { improvementNotes } from './improvement-notes.js';
import { javaFlagNotes } from './java-flag-notes.js';
import { javaHistoryNotes } from './java-history-notes.js';
import { LaunchError } from './launch-error.js';
import { modernize } from './older-configs/modernize.js';
import { compilePlugins, type PluginCode } from './plugins/compile-plugins.js';
import { jobRegistry } from './plugins/job-registry.js';
import { pluginFiles } from './plugins/plugin-files.js';
import { queueSettingsIn, type QueueSettings } from './queue-edits.js';
import { loadTrial, type Trial } from './trial/trial.js';

export interface JobOptions {
  /** `bean.property` and value, applied after the config's own overrides. */
  overrides?: [key: string, value: string][];
  systemProperties?: Record<string, string>;
  /** Files to load after those in the job's `plugins` folder. */
  plugins?: string[];
  trial?: Trial;
}

/** A config that has been read and wired, and that has touched nothing yet. */
export interface Job extends Crawl {
  model: ConfigModel;
  pluginCode: PluginCode | undefined;
  systemProperties: Record<string, string>;
  trial: Trial | undefined;
  queueSettings: QueueSettings;
  /** What the operator should know, though it does not stop the job. */
  notes: Problem[];
}

/** Throws a `ConfigError` with everything that is wrong with the config. */
export async function loadJob(location: string, options: JobOptions = {}): Promise<Job> {
  const { overrides = [], systemProperties = {}, plugins = [], trial } = options;
  const environment = process.env as Record<string, string>;
  const model = readConfig(findConfig(location), { overrides, systemProperties, environment });
  const files = pluginFiles(model.jobDir, plugins, model.notes);
  const pluginCode = files.length === 0 ? undefined : await compilePlugins(files);
  const registry = await jobRegistry(model, pluginCode, model.notes);
  modernize(model, registry);
  addDedupHistory(model);
  if (trial) (await loadTrial()).editForTrial(model, registry, trial);
  const crawl = buildCrawl(model, trial ? (await loadTrial()).trialRegistry(registry) : registry, trial);
  return {
    ...crawl,
    model,
    pluginCode,
    systemProperties,
    trial,
    queueSettings: queueSettingsIn(crawl.container),
    notes: [
      ...crawl.container.notes,
      ...javaHistoryNotes(crawl),
      ...javaFlagNotes(crawl, systemProperties),
      ...improvementNotes(crawl),
    ],
  };
}

/** What a config that loads may still lack, such as its seeds file. */
export function launchProblems({ beans, container, systemProperties }: Job): Problem[] {
  const problems: Problem[] = [];
  for (const bean of beans) {
    const report = (message: string, settingName?: string): void => {
      const origin = settingName === undefined ? undefined : settingsOf(bean).get(settingName)?.origin;
      problems.push({ ...(origin ?? container.originOf(bean)), bean: container.labelOf(bean), message });
    };
    try {
      bean.checkBeforeLaunch?.(report, systemProperties);
    } catch (error) {
      if (!(error instanceof ConfigError)) throw error;
      problems.push(...error.problems);
    }
  }
  return problems;
}

function findConfig(location: string): string {
  const path = resolve(location);
  const found = statSync(path, { throwIfNoEntry: false });
  if (found === undefined) throw new LaunchError('ERR_NO_JOB', `There is no job folder or config file at ${path}.`);
  if (!found.isDirectory()) return path;
  const usual = join(path, 'crawler-beans.cxml');
  if (existsSync(usual)) return usual;
  const names = readdirSync(path);
  let configs = names.filter((name) => name.endsWith('.cxml') || name === 'crawler-beans.groovy');
  // Tools that manage Heritrix keep their templates under this ending.
  if (configs.length === 0) configs = names.filter((name) => name.endsWith('.xml'));
  if (configs.length === 1) return join(path, configs[0]!);
  const remedy =
    configs.length > 0 ? `Name one of its configs: ${configs.join(', ')}.` : 'Make a job with: inheritrix new NAME';
  throw new LaunchError('ERR_NO_JOB', `${path} holds no crawler-beans.cxml. ${remedy}`);
}
