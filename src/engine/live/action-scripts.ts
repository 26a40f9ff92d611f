import { readFileSync, statSync, type Stats } from 'node:fs';
import { extname } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { asOneLine } from '../../crawl/index.js';
import { languageNamed } from '../../script/index.js';
import type { EngineContext } from '../engine-context.js';
import type { DoneFolder, Fate, ScriptResults } from '../import/done-folder.js';
import type { ScriptThread } from './script-thread.js';
import { startScript } from './start-script.js';

/** How long a script holds up later action files, and the end of an empty crawl. */
const PATIENCE_MS = 10_000;
/** How long a script may go on once the crawl is ending. It may have asked for that itself. */
const GRACE_MS = 1000;

const within = <T>(milliseconds: number, work: Promise<T>): Promise<T | undefined> =>
  Promise.race([work, sleep(milliseconds, undefined, { ref: false })]);

/** Runs the scripts that are dropped into the action folder. */
export class ActionScripts {
  readonly #running = new Map<string, { thread: ScriptThread; done: Promise<unknown> }>();
  #isEnding = false;

  constructor(
    private readonly main: EngineContext,
    private readonly doneFolder: DoneFolder,
  ) {
    main.events.on('stateChanged', (state) => {
      if (state !== 'STOPPING') return;
      this.#isEnding = true;
      setTimeout(() => this.#running.forEach(({ thread }) => thread.stop('the crawl ended')), GRACE_MS).unref();
    });
  }

  static isScript(file: string): boolean {
    return /\.(js|groovy|bsh|java)$/.test(file);
  }

  /** Settles when the script has ended, or has been left to go on by itself. */
  async run(file: string): Promise<Fate | undefined> {
    if (this.#running.has(file) || this.#isEnding) return undefined;
    const found = statSync(file);
    const source = readFileSync(file, 'utf8').replace(/^\ufeff/, '');
    this.main.log('INFO', `Acting on ${file}`);
    // BeanShell claims this ending too.
    const language = languageNamed(extname(file).slice(1).replace('java', 'bsh'))!;
    const thread = startScript(source, language, this.main.crawl.container);
    const done = this.#conclude(file, found, thread)
      .catch(
        (error: Error) =>
          void this.main.log('SEVERE', `The script ${file} has run, but does not count as done: ${error.message}`),
      )
      .finally(() => this.#running.delete(file));
    this.#running.set(file, { thread, done });
    return this.main.importing(() => within(PATIENCE_MS, done));
  }

  async ended(): Promise<void> {
    await Promise.all([...this.#running.values()].map(({ done }) => done));
  }

  async #conclude(file: string, found: Stats, thread: ScriptThread): Promise<Fate> {
    const { rawOut, htmlOut, exception } = await thread.result;
    // Only what is durable counts as done; a crash before this has the script run again.
    await this.main.commit();
    const results: ScriptResults = {};
    const out = rawOut + htmlOut;
    if (out.trim() !== '') results.out = out;
    if (exception !== undefined) results.exception = `javax.script.ScriptException: ${exception}`;
    const { fate, path } = this.doneFolder.take(file, found, results);
    if (exception !== undefined) {
      const cause = asOneLine(exception.slice(0, 1000));
      this.main.log('WARNING', `The script ${path} failed: ${cause}`);
    }
    return fate;
  }
}
