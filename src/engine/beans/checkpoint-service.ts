import { existsSync, readdirSync } from 'node:fs';
import { rm, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { autowired, bean, boolean, long, path, setting } from '../../container/index.js';
import { CrawlController } from '../../crawl/index.js';
import { timestamp14 } from '../../java/index.js';
import { syncFolder } from '../../store/index.js';
import type { EngineContext } from '../engine-context.js';
import { LaunchError } from '../launch-error.js';

const NAME = /^cp\d{5,}-(\d{14})$/;
/** Written last, so that only a whole checkpoint has it. */
const STAMP = 'valid';
const OUR_STATE = 'inheritrix';

/** Saves states that a later launch can start from. Surviving a crash needs none. */
@bean('org.archive.crawler.framework.CheckpointService')
export class CheckpointService {
  readonly checkpointsDir = setting(path, 'checkpoints', 'The folder for the checkpoints.');
  readonly checkpointIntervalMinutes = setting(long, -1, 'The time between checkpoints; 0 or less is never.');
  readonly checkpointOnShutdown = setting(boolean, false, 'Saves a checkpoint when a signal ends the crawl.');
  readonly forgetAllButLatest = setting(
    boolean,
    false,
    'Deletes a checkpoint once the next is whole, and joins their logs.',
  );
  readonly crawlController = autowired(CrawlController, 'The crawl that it saves.');

  #main!: EngineContext;
  #last = { number: 0, name: '' };
  #savedProgress = '';

  startOnMain(main: EngineContext): void {
    this.#main = main;
    this.#last = main.state.keep('checkpoint', this.#last);
    const minutes = this.checkpointIntervalMinutes.value;
    if (minutes > 0) main.every(minutes * 60_000, () => this.#saveIfAdvanced());
  }

  async beforeStopOnMain(): Promise<void> {
    if (this.checkpointOnShutdown.value && this.#main.isInterrupted()) await this.save();
  }

  /** A checkpoint that fails raises an alert and leaves the earlier ones as they are. */
  async save(): Promise<void> {
    const before = { ...this.#last };
    const name = `cp${String(before.number + 1).padStart(5, '0')}-${timestamp14(Date.now())}`;
    const root = this.checkpointsDir.value.resolve();
    const folder = join(root, name);
    try {
      Object.assign(this.#last, { number: before.number + 1, name });
      await this.#main.saveCheckpoint(name, join(folder, OUR_STATE), { mergeLogs: this.forgetAllButLatest.value });
      const { discovered, queued, succeeded } = this.crawlController.value.frontier.value.counts;
      await writeFile(join(folder, STAMP), `discovered ${discovered}, queued ${queued}, downloaded ${succeeded}\n`, {
        flush: true,
      });
      await syncFolder(folder);
      await syncFolder(root);
    } catch (error) {
      this.#last.name = before.name;
      await rm(folder, { recursive: true, force: true }).catch(() => {});
      return this.#main.log('SEVERE', `Checkpoint ${name} failed: ${(error as Error).message}`);
    }
    this.#main.log('INFO', `CHECKPOINTED ${name}`);
    if (this.forgetAllButLatest.value && before.name)
      await rm(join(root, before.name), { recursive: true, force: true });
  }

  /** The state of a whole checkpoint, by its name or `latest`. */
  find(wanted: string): { name: string; path: string } {
    const root = this.checkpointsDir.value.resolve();
    const newestFirst = (existsSync(root) ? readdirSync(root) : [])
      .filter((name) => NAME.test(name) && existsSync(join(root, name, STAMP)))
      .sort((a, b) => (b.slice(-14) + b).localeCompare(a.slice(-14) + a));
    const name = wanted.toLowerCase() === 'latest' ? newestFirst[0] : newestFirst.find((other) => other === wanted);
    if (name === undefined) {
      const choice = newestFirst.length > 0 ? `There are: ${newestFirst.join(', ')}.` : 'It has none.';
      throw new LaunchError('ERR_NO_CHECKPOINT', `${root} has no whole checkpoint "${wanted}". ${choice}`);
    }
    const state = join(root, name, OUR_STATE);
    if (existsSync(state)) return { name, path: state };
    throw new LaunchError(
      'ERR_NO_CHECKPOINT',
      `${name} is a checkpoint of Java Heritrix, which cannot be read here. Take its crawl over with: inheritrix import`,
    );
  }

  /** A paused crawl would only save the same state again. */
  async #saveIfAdvanced(): Promise<void> {
    const progress = JSON.stringify(this.crawlController.value.frontier.value.counts);
    if (this.#main.control.state === 'PAUSED' && progress === this.#savedProgress) return;
    this.#savedProgress = progress;
    await this.save();
  }
}
