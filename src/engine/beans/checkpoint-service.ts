import { existsSync, readdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { basename, dirname, join, resolve, sep } from 'node:path';
import { autowired, bean, boolean, long, setting, workPath } from '../../container/index.js';
import { CrawlController } from '../../crawl/index.js';
import { timestamp14 } from '../../java/index.js';
import { exists, syncFoldersUpward, throwWithPath } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';
import { LaunchError } from '../launch-error.js';

const NAME = /^cp\d{5,}-(\d{14})$/;
/** Written last, so that only a whole checkpoint has it. */
const STAMP = 'valid';
const OUR_STATE = 'inheritrix';

export const isLatestName = (name: string | undefined): boolean => name?.toLowerCase() === 'latest';

/** Saves states that a later launch can start from. Surviving a crash needs none. */
@bean('org.archive.crawler.framework.CheckpointService')
export class CheckpointService {
  static readonly ignoresLazyInit = true;
  readonly checkpointsDir = setting(workPath, 'checkpoints', 'The folder for the checkpoints.');
  readonly checkpointIntervalMinutes = setting(long, -1, 'The time between checkpoints; 0 or less is never.');
  readonly checkpointOnShutdown = setting(boolean, false, 'Saves a checkpoint when a signal ends the crawl.');
  readonly forgetAllButLatest = setting(
    boolean,
    false,
    'Deletes a checkpoint once the next is whole, and joins their logs.',
  );
  readonly crawlController = autowired(CrawlController, 'The crawl that it saves.');

  #main!: EngineContext;
  /** The names are those that `forgetAllButLatest` would delete: the last whole one, and any begun since. */
  #saved = { number: 0, names: [] as string[] };
  #savedProgress = '';

  startOnMain(main: EngineContext): void {
    this.#main = main;
    this.#saved = main.state.keep('checkpoint', this.#saved);
    const minutes = this.checkpointIntervalMinutes.value;
    if (minutes > 0) main.every(minutes * 60_000, () => this.#saveIfAdvanced());
  }

  async beforeStopOnMain(): Promise<void> {
    if (this.checkpointOnShutdown.value && this.#main.isInterrupted()) await this.save();
  }

  /** A checkpoint that fails raises an alert and leaves the earlier ones as they are. */
  save(): Promise<{ name: string; failure?: string }> {
    // One that overlapped the last would join the same logs, and lose lines.
    return this.#main.inTurn(() => this.#saveNow());
  }

  async #saveNow(): Promise<{ name: string; failure?: string }> {
    const root = this.checkpointsDir.value.resolve();
    const name = unusedName(root, ++this.#saved.number);
    const folder = join(root, name);
    const begun = this.#saved.names;
    const earlier = this.forgetAllButLatest.value ? begun : [];
    this.#saved.names = [...earlier, name];
    await Promise.allSettled(begun.map((other) => removeIfCutOff(join(root, other))));
    try {
      await this.#main.saveCheckpoint(name, join(folder, OUR_STATE));
      const { discovered, queued, succeeded } = this.crawlController.value.frontier.value.counts;
      const stamp = join(folder, STAMP);
      const counts = `discovered ${discovered}, queued ${queued}, downloaded ${succeeded}\n`;
      await writeFile(stamp, counts, { flush: true }).catch(throwWithPath(stamp));
      await syncFoldersUpward([folder]);
    } catch (error) {
      await rm(folder, { recursive: true, force: true }).catch(() => {});
      const failure = `Checkpoint ${name} failed: ${(error as Error).message}`;
      this.#main.log('SEVERE', failure);
      return { name, failure };
    }
    this.#main.log('INFO', `CHECKPOINTED ${name}`);
    if (this.forgetAllButLatest.value)
      await this.#keepOnly(
        name,
        earlier.map((other) => join(root, other)),
      );
    return { name };
  }

  /** Unlike `available`, it throws if it cannot tell. */
  get hasNone(): boolean {
    const root = this.checkpointsDir.value.resolve();
    return !namesIn(root).some((name) => exists(join(root, name, STAMP)));
  }

  /** The names of the whole checkpoints, newest first. */
  available(root = this.checkpointsDir.value.resolve()): string[] {
    return existsSync(root) ? namesIn(root).filter((name) => existsSync(join(root, name, STAMP))) : [];
  }

  /** The state of a whole checkpoint, by its name, its path or `latest`. */
  find(given: string): { name: string; path: string } {
    const inOwnFolder = resolve(this.checkpointsDir.value.resolve(), given);
    const place = given.includes(sep) && !existsSync(inOwnFolder) ? resolve(given) : inOwnFolder;
    const [root, wanted] = [dirname(place), basename(place)];
    const isLatest = isLatestName(wanted);
    // One that cannot be read must not make an older one the latest.
    const name = namesIn(root).find((other) => (isLatest || other === wanted) && exists(join(root, other, STAMP)));
    if (name === undefined) {
      const newestFirst = this.available(root);
      const choice = newestFirst.length > 0 ? `There are: ${newestFirst.join(', ')}.` : 'It has none.';
      throw new LaunchError('ERR_NO_CHECKPOINT', `${root} has no whole checkpoint "${wanted}". ${choice}`);
    }
    const state = join(root, name, OUR_STATE);
    if (exists(state)) return { name, path: state };
    throw new LaunchError(
      'ERR_NO_CHECKPOINT',
      `${name} is a checkpoint of Java Heritrix, which cannot be read here. Take its crawl over with: inheritrix import`,
    );
  }

  async #keepOnly(name: string, earlierFolders: string[]): Promise<void> {
    try {
      for (const folder of earlierFolders) await forget(folder);
      this.#saved.names = [name];
    } catch (error) {
      return this.#main.log('WARNING', `An earlier checkpoint is not deleted yet: ${(error as Error).message}`);
    }
    await this.#main.mergeLogs();
  }

  /** A paused crawl would only save the same state again. */
  async #saveIfAdvanced(): Promise<void> {
    const progress = JSON.stringify(this.crawlController.value.frontier.value.counts);
    if (this.#main.control.state === 'PAUSED' && progress === this.#savedProgress) return;
    this.#savedProgress = progress;
    await this.save();
  }
}

/** The stamp goes first, so that half a checkpoint is never taken for a whole one. */
async function forget(folder: string): Promise<void> {
  if (exists(join(folder, STAMP))) await rm(join(folder, STAMP));
  await rm(folder, { recursive: true, force: true });
}

/** What a crash left of a checkpoint holds room that the next one may need. */
async function removeIfCutOff(folder: string): Promise<void> {
  if (!exists(join(folder, STAMP))) await rm(folder, { recursive: true, force: true });
}

/** Newest first, whole or not. */
function namesIn(root: string): string[] {
  return (exists(root) ? readdirSync(root) : [])
    .filter((name) => NAME.test(name))
    .sort((a, b) => (b.slice(-14) + b).localeCompare(a.slice(-14) + a));
}

/** Launches from the same checkpoint count on from the same number. */
function unusedName(root: string, number: number): string {
  for (let time = Date.now(); ; time += 1000) {
    const name = `cp${String(number).padStart(5, '0')}-${timestamp14(time)}`;
    if (!existsSync(join(root, name))) return name;
  }
}
