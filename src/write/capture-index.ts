import { createReadStream, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { createInterface } from 'node:readline';
import { autowired } from '../container/index.js';
import { Improvements, type LifeCycle, type MainContext, type OutputFile } from '../crawl/index.js';
import { syncFoldersUpward, writeSorted } from '../store/index.js';
import { cdxjLine, type IndexedCapture } from '../warc/index.js';

/** The CDXJ index of all writers' HTTP captures. Its lines are committed with their records, and sorted when the crawl stops. */
export class CaptureIndex implements LifeCycle {
  readonly improvements = autowired(Improvements, 'Says whether there is an index.');
  #main!: MainContext;
  #unsorted: OutputFile | undefined;

  startOnMain(main: MainContext): void {
    this.#main = main;
    const last = main.state.keep('index', { launchWithout: '' });
    if (!this.improvements.value.cdxjIndex.value) return void (last.launchWithout = main.launchId);
    if (last.launchWithout === main.launchId)
      main.log('WARNING', 'cdxjIndex was off for a part of this launch, so its index will lack those captures');
    this.#unsorted = main.files.open(join(main.jobDir, main.launchId, 'logs', 'captures.cdxj'));
  }

  add(capture: IndexedCapture): void {
    this.#unsorted!.append(`${cdxjLine(capture)}\n`);
  }

  async beforeStopOnMain(): Promise<void> {
    const main = this.#main;
    if (this.#unsorted === undefined || main.isInterrupted()) return;
    await main.commit();
    const folder = join(main.jobDir, main.launchId, 'indexes');
    const path = this.#unsorted.path;
    async function* lines(): AsyncGenerator<string, void> {
      yield* createInterface(createReadStream(path));
    }
    try {
      mkdirSync(folder, { recursive: true });
      await writeSorted(lines(), join(folder, 'index.cdxj'), join(folder, '.sorting'));
      await syncFoldersUpward([folder]);
    } catch (error) {
      main.log('SEVERE', `The index could not be sorted (${(error as Error).message}). Its lines are in ${path}`);
    }
  }
}
