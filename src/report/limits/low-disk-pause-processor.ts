import { existsSync, statfsSync } from 'node:fs';
import { autowired, bean, int, listOf, setting, string } from '../../container/index.js';
import {
  CrawlController,
  Notice,
  Processor,
  type CrawlUri,
  type LifeCycle,
  type MainContext,
} from '../../crawl/index.js';

/** Pauses the crawl for the operator when a disk is nearly full. DiskSpaceMonitor also lets it go on by itself. */
@bean('org.archive.crawler.postprocessor.LowDiskPauseProcessor')
export class LowDiskPauseProcessor extends Processor implements LifeCycle {
  readonly monitorMounts = setting(listOf(string), [], 'The mount points to watch.');
  readonly pauseThresholdKb = setting(int, 512_000, 'The free KiB below which the crawl pauses.');
  readonly recheckThresholdKb = setting(int, 204_800, 'The KiB that are fetched between two checks.');
  readonly crawlController = autowired(CrawlController, 'The crawl that it pauses.');

  readonly fetched = new Notice<number>((bytes) => this.#count(bytes));

  #main!: MainContext;
  #uncheckedBytes = 0;

  startOnMain(main: MainContext): void {
    this.#main = main;
    for (const mount of this.monitorMounts.value) {
      if (!existsSync(mount))
        main.log('WARNING', `LowDiskPauseProcessor cannot watch ${mount} while it is missing or out of reach`);
    }
  }

  protected handle(uri: CrawlUri): void {
    if (uri.isVisited && uri.visit.contentSize > 0) this.fetched.send(uri.visit.contentSize);
  }

  #count(bytes: number): void {
    this.#uncheckedBytes += bytes;
    if (Math.floor(this.#uncheckedBytes / 1024) <= this.recheckThresholdKb.value) return;
    this.#uncheckedBytes = 0;
    const threshold = this.pauseThresholdKb.value;
    const short = this.monitorMounts.value.find((mount) => existsSync(mount) && freeKb(mount) < threshold);
    if (short === undefined || this.#main.control.state !== 'RUNNING') return;
    this.#main.log(
      'SEVERE',
      `Low Disk Pause - ${freeKb(short)} KiB free on ${short}, below the threshold of ${threshold} KiB`,
    );
    this.#main.control.pause();
  }
}

function freeKb(mount: string): number {
  const { bavail, bsize } = statfsSync(mount);
  return Math.floor((bavail * bsize) / 1024);
}
