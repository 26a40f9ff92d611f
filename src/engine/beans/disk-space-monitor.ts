import { existsSync, statfsSync } from 'node:fs';
import { resolve } from 'node:path';
import {
  anyValue,
  autowired,
  bean,
  boolean,
  ignored,
  listOf,
  long,
  optional,
  setting,
  string,
} from '../../container/index.js';
import { CrawlController } from '../../crawl/index.js';
import type { EngineContext } from '../engine-context.js';

const CHECK_EVERY_MS = 5000;
const MIB = 1024 * 1024;

/** Pauses the crawl while a disk has too little room, and lets it go on once there is enough. */
@bean('org.archive.crawler.monitor.DiskSpaceMonitor')
export class DiskSpaceMonitor {
  static readonly ignoresLazyInit = true;
  readonly pauseThresholdMiB = setting(long, 8192, 'The free space below which the crawl pauses.');
  readonly monitorConfigPaths = setting(boolean, true, 'Watches every path that the config names.');
  readonly monitorPaths = setting(listOf(string), [], 'Further paths to watch.');
  readonly crawlController = autowired(CrawlController, 'The crawl that it pauses.');
  readonly configPathConfigurer = ignored(optional(anyValue), null, 'The paths of the config are always known.');

  /** The number of its request for a pause. If a later one has come, the pause is not for it to end. */
  #ownPause: number | undefined = undefined;

  startOnMain(main: EngineContext): void {
    for (const path of this.monitorPaths.value) {
      if (!existsSync(path))
        main.log('WARNING', `DiskSpaceMonitor cannot watch ${path} while it is missing or out of reach`);
    }
    main.every(CHECK_EVERY_MS, () => this.#check(main));
    // Before the first fetch, however long the crawl has prepared or been paused.
    main.events.on('stateChanged', (state) => {
      try {
        if (state === 'RUNNING') this.#check(main);
      } catch (error) {
        main.log('WARNING', `DiskSpaceMonitor cannot look at a disk: ${(error as Error).message}`);
      }
    });
  }

  #check({ crawl, control, log }: EngineContext): void {
    const configured = this.monitorConfigPaths.value ? [...crawl.container.configPaths().values()] : [];
    const paths = [
      ...this.monitorPaths.value.map((path) => resolve(path)),
      ...configured.map((path) => path.resolve()),
    ];
    const threshold = this.pauseThresholdMiB.value;
    const short = paths.filter((path) => existsSync(path)).find((path) => freeMiB(path) < threshold);
    if (short !== undefined && (control.state === 'RUNNING' || control.state === 'EMPTY')) {
      const room = `${Math.floor(freeMiB(short))} MiB free on ${short}, below the threshold of ${threshold} MiB`;
      log('SEVERE', `Low Disk Pause - ${room}. The crawl continues by itself once there is room.`);
      control.pause();
      this.#ownPause = control.pauseRequests;
    } else if (short === undefined && this.#ownPause === control.pauseRequests) {
      this.#ownPause = undefined;
      control.resume();
    }
  }
}

function freeMiB(path: string): number {
  const { bavail, bsize } = statfsSync(path);
  return (bavail * bsize) / MIB;
}
