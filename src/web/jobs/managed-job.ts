import { existsSync, statSync } from 'node:fs';
import { rm } from 'node:fs/promises';
import { basename, dirname, join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import {
  isPausable,
  isUnderWay,
  isUnpausable,
  JobLog,
  statusDescription,
  type JobOptions,
  type StartOptions,
} from '../../engine/index.js';
import { lockFolder, Turns } from '../../store/index.js';
import type { Sample } from '../api-types.js';
import { ABNORMAL_EXIT, type JobStatus } from '../job/job-status.js';
import { Refusal } from '../refusal.js';
import { JobProcess } from './job-process.js';
import { readLaunchHistory, type LaunchHistory } from './launch-history.js';
import { notePlaces, recallPlaces } from './launch-places.js';

const TEARDOWN_WAIT_MS = 3300;
const SAMPLE_EVERY_MS = 2000;
const MAX_SAMPLES = 900;

/** A job folder that the engine knows, with its process while it is built. */
export class ManagedJob {
  readonly folder: string;
  readonly name: string;
  /** Undefined while it is unbuilt. */
  status: JobStatus | undefined;
  /** Those of its last build, so that its files stay in reach after a teardown. */
  paths: JobStatus['paths'];
  readonly samples: Sample[] = [];
  #process: JobProcess | undefined;
  #stateFolder: string;
  #isTearingDown = false;
  /** Two requests must not start two processes. */
  readonly #turns = new Turns();

  constructor(
    readonly config: string,
    readonly options: JobOptions,
    /** Outside the job's folder, since it widens what the file routes reach. */
    private readonly placesFile: string,
  ) {
    this.folder = dirname(config);
    this.name = basename(this.folder);
    const places = recallPlaces(placesFile, config);
    this.paths = places?.paths ?? [];
    this.#stateFolder = places?.stateFolder ?? join(this.folder, 'state', 'inheritrix');
  }

  get isProfile(): boolean {
    return basename(this.config).startsWith('profile-');
  }

  get isRunning(): boolean {
    return this.status !== undefined && isUnderWay(this.status.state);
  }

  get isLaunchable(): boolean {
    return this.status === undefined || this.status.state === 'NASCENT';
  }

  get logPath(): string {
    return join(this.folder, 'job.log');
  }

  get lastActivity(): number {
    return Math.max(modifiedAt(this.config), modifiedAt(this.logPath));
  }

  get description(): string {
    return this.status ? statusDescription(this.status.state, this.status.exitStatus) : 'Unbuilt';
  }

  get actions(): string[] {
    const state = this.status?.state;
    const offered = {
      build: state === undefined,
      launch: !this.isProfile && this.isLaunchable,
      pause: isPausable(state),
      unpause: isUnpausable(state),
      checkpoint: this.isRunning && this.status!.checkpoints !== undefined,
      terminate: this.isRunning,
      teardown: state !== undefined,
    };
    return Object.entries(offered).flatMap(([action, isOffered]) => (isOffered ? action : []));
  }

  history(): LaunchHistory & { isResumable: boolean } {
    const history = readLaunchHistory(this.logPath);
    return {
      ...history,
      isResumable: history.isUnfinished && !this.isRunning && existsSync(join(this.#stateFolder, 'launch')),
    };
  }

  pathOf(key: RegExp): string | undefined {
    return this.paths.find((each) => key.test(each.key))?.path;
  }

  /** The job's process. Heritrix's routes differ in the status with which they refuse an unbuilt job. */
  built(statusCode = 409): JobProcess {
    if (this.#process && this.status) return this.#process;
    throw new Refusal(statusCode, `The job ${this.name} is not built.`);
  }

  build(): Promise<void> {
    return this.#turns.take(() => this.#build());
  }

  launch(options: StartOptions): Promise<void> {
    if (this.isProfile) throw new Refusal(500, `${this.name} is a profile. Copy it to a job, and launch that.`);
    return this.#turns.take(async () => {
      await this.#build();
      const process = this.built();
      try {
        await process.call('launch', options);
      } catch (error) {
        if (!this.status?.isClosing) throw error;
        // What has failed to start cannot start again.
        this.#isTearingDown = true;
        await process.exited;
        throw error;
      }
    });
  }

  /** False if the crawl is still ending. The teardown then follows by itself. */
  async teardown(): Promise<boolean> {
    const process = this.#process;
    if (process === undefined) return true;
    this.#isTearingDown = true;
    process.killIfStuck();
    void process.call('teardown').catch(() => {});
    const discarded = process.exited.then(() => this.#discard(process));
    return Promise.race([discarded.then(() => true), sleep(TEARDOWN_WAIT_MS, false, { ref: false })]);
  }

  delete(): Promise<void> {
    return this.#turns.take(async () => {
      if (this.#process) throw new Refusal(409, 'The job is built. Tear it down first.');
      const path = join(this.#stateFolder, 'lock');
      const refuse = () => Promise.reject(new Refusal(409, 'Another process is running this job.'));
      if (existsSync(path)) await (await lockFolder(path).catch(refuse)).close();
      await rm(this.folder, { recursive: true });
      await rm(this.placesFile, { force: true });
    });
  }

  async interrupt(): Promise<void> {
    await this.#process?.interrupt();
  }

  async #build(): Promise<void> {
    if (this.#isTearingDown) await this.#process?.exited;
    if (this.#process) return;
    const process = (this.#process = new JobProcess((status) => this.#hear(status)));
    this.samples.length = 0;
    void process.exited.then((fault) => this.#mourn(process, fault));
    try {
      await process.call('build', this.config, this.options);
    } catch (error) {
      await process.interrupt();
      throw error;
    }
  }

  #hear(status: JobStatus): void {
    if (status.snapshot && !this.status?.snapshot) notePlaces(this.placesFile, this.config, status);
    [this.status, this.paths, this.#stateFolder] = [status, status.paths, status.stateFolder];
    const { succeeded, queued, bytes, statusCodes } = status.progress;
    const time = Date.now();
    if (!this.isRunning || time < (this.samples.at(-1)?.time ?? 0) + SAMPLE_EVERY_MS) return;
    if (this.samples.push({ time, succeeded, queued, bytes, statusCodes }) > MAX_SAMPLES) this.samples.shift();
  }

  #mourn(process: JobProcess, fault: string | undefined): void {
    if (fault !== undefined && this.status) this.#log('SEVERE', `The job's process ended with ${fault}`);
    if (!this.isRunning || this.#isTearingDown) return this.#discard(process);
    this.status = { ...this.status!, state: 'FINISHED', exitStatus: ABNORMAL_EXIT, toes: 0 };
  }

  #discard(process: JobProcess): void {
    if (this.#process !== process) return;
    if (this.status) this.#log('INFO', 'Job instance discarded');
    [this.#process, this.status, this.#isTearingDown] = [undefined, undefined, false];
  }

  #log(level: 'INFO' | 'SEVERE', message: string): void {
    try {
      new JobLog(this.folder).write(level, message);
    } catch {
      // A folder that is gone must not end the engine.
      console.error(`${this.name}: ${message}`);
    }
  }
}

/** A job that is out of reach only sorts last. */
function modifiedAt(path: string): number {
  try {
    return statSync(path).mtimeMs;
  } catch {
    return 0;
  }
}
