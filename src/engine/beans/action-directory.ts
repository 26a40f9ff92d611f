import { mkdirSync, statSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { autowired, bean, int, setting, workPath } from '../../container/index.js';
import { Frontier, SeedModule } from '../../crawl/index.js';
import { isFileError } from '../../write/index.js';
import type { EngineContext } from '../engine-context.js';
import { ActionInbox, isGone } from '../import/action-inbox.js';
import { BegunLists } from '../import/begun-lists.js';
import { DoneFolder } from '../import/done-folder.js';
import { hasArrived, isUnchanged } from '../import/has-arrived.js';
import { importSeedList } from '../import/import-seed-list.js';
import { importUriList, type ListProgress, type UriListKind } from '../import/import-uri-list.js';
import { ActionScripts } from '../live/action-scripts.js';

const ACTION = /(\.s)?\.(seeds|recover|include|schedule|force)(?:\.gz)?$/;
const PREPARING_POLL_MS = 50;

/** Later files go on only after `done`. */
type Taken = 'done' | 'changed' | 'waiting';

/** Acts on the files that an operator drops into a folder while the crawl runs. */
@bean('org.archive.crawler.framework.ActionDirectory')
export class ActionDirectory {
  readonly actionDir = setting(workPath, 'action', 'The folder to watch.');
  readonly doneDir = setting(workPath, '${launchId}/actions-done', 'Where a file goes once it has been acted on.');
  readonly initialDelaySeconds = setting(int, 10, 'The time until the first look.');
  readonly delaySeconds = setting(int, 30, 'The time between looks.', { min: 1 });
  readonly frontier = autowired(Frontier, 'Takes the URIs of the files.');
  readonly seeds = autowired(SeedModule, 'Takes the seeds of the files.');

  #main!: EngineContext;
  #inbox!: ActionInbox;
  #done!: DoneFolder;
  #scripts!: ActionScripts;
  #begun!: BegunLists;

  startOnMain(main: EngineContext): void {
    this.#main = main;
    const inbox = this.actionDir.value.resolve();
    this.#inbox = new ActionInbox(inbox, main.log);
    this.#done = new DoneFolder(this.doneDir.value.resolve(), main.log);
    this.#scripts = new ActionScripts(main, this.#done);
    this.#begun = new BegunLists(inbox, main.state, `action ${this.actionDir.value.configured}`);
    for (const folder of [this.actionDir, this.doneDir]) mkdirSync(folder.value.resolve(), { recursive: true });
    // A crawl that was cut off within a file must not run dry before it has read the rest.
    const isBehind = !this.#begun.isEmpty;
    let caughtUp = (): void => {};
    if (isBehind) void main.importing(() => new Promise<void>((resolve) => (caughtUp = resolve)));
    const firstAfter = isBehind ? 0 : this.initialDelaySeconds.value * 1000;
    main.every(this.delaySeconds.value * 1000, () => this.#scan().finally(caughtUp), firstAfter);
  }

  beforeStopOnMain(): Promise<void> {
    return this.#scripts.ended();
  }

  stopOnMain(): void {
    this.#done.finish();
    const [first, ...others] = this.#inbox.readableFiles().filter((file) => !this.#done.isOwed(file));
    if (first === undefined || this.#main.isInterrupted()) return;
    const files = others.length > 0 ? `${first} and ${others.length} more` : first;
    this.#main.log('WARNING', `The crawl ended before it had acted on ${files}. The next launch will.`);
  }

  async #scan(): Promise<void> {
    const main = this.#main;
    this.#done.retryMoves();
    this.#begun.forgetGone();
    const files = this.#inbox.readableFiles();
    if (files.length === 0) return;
    await main.importing(async () => {
      while (main.control.state === 'PREPARING') await sleep(PREPARING_POLL_MS);
      // Files count in the order of their names, so one that is still arriving holds up those after it.
      for (const file of files) {
        let taken = await this.#takeOrPassOver(file);
        // The crawl may end before the next look. Only once, so that a file which keeps changing cannot prevent that.
        if (taken === 'changed') taken = await this.#takeOrPassOver(file);
        if (taken !== 'done') return;
      }
    });
  }

  /** A fault of the file system may pass, unlike one in a file's content. */
  async #takeOrPassOver(file: string): Promise<Taken> {
    try {
      const taken = await this.#take(file);
      this.#inbox.forgetFault(file);
      return taken;
    } catch (error) {
      if (!isFileError(error)) throw error;
      this.#inbox.passOver(file, error);
      return 'done';
    }
  }

  async #take(file: string): Promise<Taken> {
    const main = this.#main;
    if (this.#done.isOwed(file)) return 'done';
    const isWhole = await hasArrived(file, () => main.control.isStopping);
    // Meanwhile the file may have been withdrawn, or have ended its run as a script.
    if (isGone(file) || this.#done.isOwed(file)) return 'done';
    if (!isWhole) return 'waiting';
    if (ActionScripts.isScript(file)) return (await this.#scripts.run(file)) === 'changed' ? 'changed' : 'done';
    const found = statSync(file);
    try {
      await this.#actOn(file, this.#begun.progressOf(file, found));
    } catch (caught) {
      const { cause } = caught as Error;
      const error = isFileError(cause) ? cause : caught;
      if (!isFileError(error)) main.log('SEVERE', `Action file ${file} failed: ${(error as Error).message}`);
      else if (isGone(file)) main.log('WARNING', `Action file ${file} was withdrawn, and may have been used in part.`);
      else throw error;
    }
    if (main.control.isStopping) return 'waiting';
    // Only what is durable counts as done.
    await main.commit();
    if (!(await main.shared())) return 'waiting';
    if (isGone(file)) return 'done';
    if (!isUnchanged(file, found)) {
      main.log('WARNING', `Action file ${file} changed while it was read, and will be read again.`);
      return 'changed';
    }
    this.#done.take(file, found);
    this.#begun.forget(file);
    return 'done';
  }

  async #actOn(file: string, progress: ListProgress): Promise<void> {
    const main = this.#main;
    const [, scoped, kind] = ACTION.exec(file) ?? [];
    if (kind === undefined) {
      return main.log(
        'WARNING',
        `Action file ${file} was not acted on: its name must end in .seeds, .recover, .include, .schedule or .force, and may add .gz; or in .groovy, .bsh, .java or .js.`,
      );
    }
    main.log('INFO', `Acting on ${file}`);
    if (kind === 'seeds') return importSeedList(file, main);
    await importUriList(file, { kind: kind as UriListKind, checkScope: scoped !== undefined, progress }, main);
  }
}
