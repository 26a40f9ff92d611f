import { copyFileSync, existsSync, mkdirSync, readdirSync, renameSync, rmSync, statSync, symlinkSync } from 'node:fs';
import { basename, join } from 'node:path';
import { autowired, bean, int, path, setting } from '../../container/index.js';
import { Frontier, SeedModule } from '../../crawl/index.js';
import { timestamp17 } from '../../java/index.js';
import type { EngineContext } from '../engine-context.js';
import { importUriList, type UriListKind } from '../import/import-uri-list.js';
import { withPlainFile } from '../import/with-plain-file.js';

const ACTION = /(\.s)?\.(seeds|recover|include|schedule|force)(?:\.gz)?$/;

/** Acts on the files that an operator drops into a folder while the crawl runs. */
@bean('org.archive.crawler.framework.ActionDirectory')
export class ActionDirectory {
  readonly actionDir = setting(path, 'action', 'The folder to watch.');
  readonly doneDir = setting(path, '${launchId}/actions-done', 'Where a file goes once it has been acted on.');
  readonly initialDelaySeconds = setting(int, 10, 'The time until the first look.');
  readonly delaySeconds = setting(int, 30, 'The time between looks.', { min: 1 });
  readonly frontier = autowired(Frontier, 'Takes the URIs of the files.');
  readonly seeds = autowired(SeedModule, 'Takes the seeds of the files.');

  startOnMain(main: EngineContext): void {
    for (const folder of [this.actionDir, this.doneDir]) mkdirSync(folder.value.resolve(), { recursive: true });
    main.every(this.delaySeconds.value * 1000, () => this.#scan(main), this.initialDelaySeconds.value * 1000);
  }

  async #scan(main: EngineContext): Promise<void> {
    const folder = this.actionDir.value.resolve();
    if (!existsSync(folder) || main.control.state === 'PREPARING') return;
    for (const name of readdirSync(folder).sort()) {
      const file = join(folder, name);
      if (!statSync(file, { throwIfNoEntry: false })?.isFile()) continue;
      await main.importing(async () => {
        await this.#actOn(file, main).catch((error: Error) =>
          main.log('SEVERE', `Action file ${file} failed: ${error.message}`),
        );
        // Only what is durable counts as done; a crash before this has the file read again.
        await main.commit();
        this.#moveToDone(file, main);
      });
    }
  }

  async #actOn(file: string, main: EngineContext): Promise<void> {
    const [, scoped, kind] = ACTION.exec(file) ?? [];
    if (kind === undefined) {
      return main.log(
        'WARNING',
        `Action file ${file} was not acted on: its name must end in .seeds, .recover, .include, .schedule or .force, and may add .gz.`,
      );
    }
    main.log('INFO', `Acting on ${file}`);
    if (kind === 'seeds') return withPlainFile(file, main, (source) => main.addSeeds(source));
    await importUriList(file, { kind: kind as UriListKind, checkScope: scoped !== undefined }, main);
  }

  #moveToDone(file: string, main: EngineContext): void {
    const done = join(this.doneDir.value.resolve(), `${timestamp17(Date.now())}.${basename(file)}`);
    try {
      renameSync(file, done);
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EXDEV') throw error;
      copyFileSync(file, done);
      rmSync(file);
    }
    const links = join(this.actionDir.value.resolve(), 'done');
    if (links === this.doneDir.value.resolve()) return;
    try {
      mkdirSync(links, { recursive: true });
      symlinkSync(done, join(links, basename(done)));
    } catch (error) {
      main.log('WARNING', `Could not link ${done} from ${links}: ${(error as Error).message}`);
    }
  }
}
