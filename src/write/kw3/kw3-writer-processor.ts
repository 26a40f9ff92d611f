import { hash } from 'node:crypto';
import { chmod } from 'node:fs/promises';
import { promisify } from 'node:util';
import { autowired, bean, boolean, long, resultPath, setting, string } from '../../container/index.js';
import {
  type CrawlUri,
  isOutOfSpace,
  type LifeCycle,
  NoRoomForOutput,
  Processor,
  ServerCache,
  type WorkerContext,
} from '../../crawl/index.js';
import { OutputFolder } from '../output-folder.js';
import { isHttp } from '../record-parts.js';
import { kw3Message } from './kw3-message.js';

const OCTAL_MODE = /^[0-7]{1,4}$/;
const MODE_CLAUSE = /^[ugoa]*(?:[-+=][rwxXstugo]*)+$/;

/** Stores each HTTP reply as a MIME file, in the layout of the Swedish Kulturarw3 archive. */
@bean('org.archive.modules.writer.Kw3WriterProcessor')
export class Kw3WriterProcessor extends Processor implements LifeCycle {
  readonly path = setting(resultPath, 'arcs', 'The folder for the files.');
  readonly collection = setting(string, 'kw3', 'The name of the collection, noted in each file.');
  readonly harvester = setting(string, 'heritrix', 'The name of the crawler, noted in each file.');
  readonly maxFileSizeBytes = setting(long, 100_000_000, 'A longer body is cut, within 4 KiB after this length.');
  readonly chmod = setting(boolean, false, 'Sets the permissions of the folders that it creates.');
  readonly chmodValue = setting(string, '777', 'Those permissions, as the chmod command takes them.', {
    check: (mode) =>
      OCTAL_MODE.test(mode) || mode.split(',').every((clause) => MODE_CLAUSE.test(clause))
        ? undefined
        : `${JSON.stringify(mode)} is not a mode, such as 750 or g+w`,
  });
  readonly serverCache = autowired(ServerCache, "Not used: a host's address comes with each URI.", { optional: true });

  #worker!: WorkerContext;

  startOnWorker(worker: WorkerContext): void {
    this.#worker = worker;
  }

  protected override appliesTo(uri: CrawlUri): boolean {
    return uri.isSuccess && isHttp(uri);
  }

  protected async handle(uri: CrawlUri): Promise<void> {
    const { recording, fetchBegan } = uri.visit;
    if (recording === undefined) return;
    const { href, host, port } = uri.uri;
    const message = kw3Message(uri, recording, {
      collection: this.collection.value,
      harvester: this.harvester.value,
      maxContentBytes: this.maxFileSizeBytes.value,
    });
    try {
      const folder = await this.#folderOf(port > 0 && port !== 80 ? `${host}:${port}` : host!);
      await folder.publish(href, message, () => `${hash('md5', href)}.${Math.floor(fetchBegan / 1000)}`);
    } catch (error) {
      if (isOutOfSpace(error)) throw new NoRoomForOutput(this.path.value.resolve(), error);
      this.#worker.log('WARNING', `cannot write the Kw3 file of ${href}: ${(error as Error).message}`);
    }
  }

  async #folderOf(server: string): Promise<OutputFolder> {
    let folder = OutputFolder.at(this.path.value.resolve());
    const paths: string[] = [];
    for (const name of [hash('md5', server).slice(0, 2), server, 'current']) {
      const inner = folder.enter(name);
      if (inner === undefined) throw new Error(`${name} in ${folder.path} is not a plain folder`);
      folder = inner;
      paths.push(folder.path);
    }
    if (folder.isNew && this.chmod.value) await this.#setMode(paths.reverse());
    return folder;
  }

  async #setMode(paths: string[]): Promise<void> {
    const mode = this.chmodValue.value;
    try {
      if (OCTAL_MODE.test(mode)) for (const folder of paths) await chmod(folder, mode);
      else await promisify((await import('node:child_process')).execFile)('chmod', ['--', mode, ...paths]);
    } catch (error) {
      this.#worker.log('WARNING', `cannot set the permissions of ${paths[0]}: ${(error as Error).message}`);
    }
  }
}
