import { basename, dirname } from 'node:path';
import { ConfigError, formatProblem } from '../../container/index.js';
import {
  CheckpointService,
  isLatestName,
  JobLog,
  launchProblems,
  loadJob,
  runJob,
  startScript,
  type Job,
  type JobOptions,
  type Launch,
  type ScriptResult,
  type ScriptThread,
  type StartOptions,
} from '../../engine/index.js';
import { languageNamed } from '../../script/index.js';
import { originOf, Refusal } from '../refusal.js';
import { StatusReader, type JobStatus } from './job-status.js';

const MAX_LOGGED_PROBLEMS = 50;
const SCRIPT_LIMIT_MS = 600_000;

/** A job from its build to its teardown. */
export class BuiltJob {
  job!: Job;
  /** Settles once the job's files and state are closed. */
  readonly closed: Promise<void>;
  readonly #closing: Promise<void>;
  readonly #scripts = new Set<ScriptThread>();
  readonly #ended: Promise<void>;
  #checkpoints: Promise<unknown> = Promise.resolve();
  #beginClosing!: () => void;
  #end!: () => void;
  #log!: JobLog;
  #status: StatusReader | undefined;
  #launch: Launch | undefined;
  #run: Promise<unknown> | undefined;
  #hasEnded = false;
  #hasFailed = false;
  #endAsked: 'terminate' | 'interrupt' | undefined;

  constructor(private readonly changed: () => void) {
    this.#closing = new Promise((resolve) => (this.#beginClosing = resolve));
    this.#ended = new Promise((resolve) => (this.#end = resolve));
    this.closed = this.#closing.then(() => this.#run).then(async () => void (await this.#checkpoints));
  }

  status(): JobStatus | undefined {
    const status = this.#status?.read(this.#launch, this.#hasEnded);
    // Recovering the state comes before the launch has a state of its own.
    return (
      status && {
        ...status,
        state: this.#run && status.state === 'NASCENT' ? 'PREPARING' : status.state,
        isClosing: this.#hasFailed,
      }
    );
  }

  async build(config: string, options: JobOptions): Promise<void> {
    this.#log = new JobLog(dirname(config));
    this.job = await loadJob(config, options).catch((error: unknown) => Promise.reject(this.#refusal(error)));
    this.#status = new StatusReader(this.job);
    this.#log.write('INFO', 'Job instantiated');
  }

  /** Settles once the crawl is running, paused or over. */
  async launch(options: StartOptions): Promise<void> {
    if (this.#run) throw this.#refusal(new Error('The job has been launched already. Tear it down first.'));
    const problems = launchProblems(this.job);
    if (problems.length > 0) throw this.#refusal(new ConfigError(problems));
    const checkpoint = this.#checkpointFor(options.checkpoint);
    await new Promise<void>((begun, fail) => {
      this.#run = runJob(
        this.job,
        { ...options, checkpoint, isAttended: true },
        {
          started: (launch) => {
            this.#launch = launch;
            launch.context.events.on('stateChanged', (state) => {
              if (state !== 'PREPARING') begun();
              setImmediate(this.changed);
            });
            if (this.#endAsked) launch[this.#endAsked]();
          },
          alerted: (level, message) => level === 'SEVERE' && this.#print(message),
          ended: () => {
            this.#hasEnded = true;
            this.changed();
            this.#end();
            return this.#closing;
          },
        },
      ).catch((error: unknown) => {
        this.#hasFailed = true;
        if (this.#launch) this.#print((error as Error).message);
        fail(this.#refusal(error));
        // Its beans have started and cannot start again. The answer goes out first.
        setImmediate(this.#beginClosing);
      });
    });
  }

  /** The launch, once its state may be read. */
  async launched(): Promise<Launch> {
    if (this.#launch === undefined) throw new Refusal(409, 'The job has not been launched.');
    await this.#launch.ready();
    return this.#launch;
  }

  /** The launch, once its state may be changed. */
  async active(): Promise<Launch> {
    const launch = await this.launched();
    if (launch.controls.isStopping) throw new Refusal(409, 'The crawl has ended, or is ending.');
    return launch;
  }

  /** Also of a crawl that has ended, whose queues a later launch can then take up. */
  async checkpoint(): Promise<void> {
    const [service] = this.job.container.ofType(CheckpointService);
    if (service === undefined) throw new Refusal(409, 'The job has no CheckpointService bean.');
    if ((await this.launched()).controls.isStopping) {
      const isClosing = await Promise.race([this.#closing.then(() => true), this.#ended.then(() => false)]);
      if (isClosing) throw new Refusal(409, 'The job is being torn down.');
    }
    const saving = service.save();
    this.#checkpoints = Promise.allSettled([this.#checkpoints, saving]);
    const { failure } = await saving;
    if (failure !== undefined) throw new Refusal(409, failure);
  }

  terminate(): void {
    if (this.#run) this.#endAsked = 'terminate';
    if (!this.#hasEnded) this.#launch?.terminate();
  }

  close(how: 'terminate' | 'interrupt'): void {
    this.#endAsked = how;
    for (const script of this.#scripts) script.stop('the job was torn down');
    if (!this.#hasEnded) this.#launch?.[how]();
    this.#beginClosing();
  }

  async runScript(engine: string, source: string): Promise<ScriptResult> {
    const language = languageNamed(engine);
    if (language === undefined)
      throw new Refusal(500, `There is no script engine "${engine}". There are: beanshell, groovy, js.`);
    const script = startScript(source, language, this.job.container);
    const timer = setTimeout(() => script.stop('it ran for ten minutes'), SCRIPT_LIMIT_MS);
    this.#scripts.add(script);
    const result = await script.result;
    clearTimeout(timer);
    this.#scripts.delete(script);
    if (this.#launch?.controls.isStopping === false) await this.#launch.context.commit();
    return result;
  }

  /** As in Heritrix, `latest` is passed over while there is none. */
  #checkpointFor(wanted: string | undefined): string | undefined {
    const [service] = this.job.container.ofType(CheckpointService);
    try {
      if (!isLatestName(wanted) || service?.hasNone === false) return wanted;
    } catch (error) {
      throw this.#refusal(error);
    }
    this.#log.write('WARNING', 'There is no checkpoint yet, so the job is launched as if none had been asked for.');
    return undefined;
  }

  /** The job's own logs may be on a disk that is full or has failed. */
  #print(message: string): void {
    console.error(`${basename(this.job.container.jobDir)}: SEVERE: ${message.replace(/\p{Cc}+/gu, ' ')}`);
  }

  #refusal(error: unknown): Refusal {
    const texts =
      error instanceof ConfigError ? error.problems.map((each) => formatProblem(each)) : [(error as Error).message];
    // Web Curator Tool looks for these words in the log's last lines.
    const lines = texts
      .slice(0, MAX_LOGGED_PROBLEMS)
      .map((text) => (/has no property/.test(text) ? `Invalid property: ${text}` : text));
    const isInvalid = (line: string): number => Number(line.startsWith('Invalid property'));
    try {
      for (const line of lines.toSorted((a, b) => isInvalid(a) - isInvalid(b))) this.#log.write('SEVERE', line);
    } catch {
      // The log may be on the disk that has failed, and must not hide the first error.
    }
    return new Refusal(409, lines.join('\n'), originOf(error));
  }
}
