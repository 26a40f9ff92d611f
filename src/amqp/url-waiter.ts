import { autowired, bean } from '../container/index.js';
import { CrawlController, CrawlStatus, type LifeCycle, type MainContext } from '../crawl/index.js';
import { StatisticsTracker } from '../report/index.js';
import { urlTrafficOf } from './url-traffic.js';

/** Ends a crawl with `runWhileEmpty` once it is empty and has had an answer to the URLs that it published, if any. */
@bean('org.archive.modules.AMQPUrlWaiter')
export class UrlWaiter implements LifeCycle {
  static readonly ignoresLazyInit = true;
  readonly crawlController = autowired(CrawlController, 'The crawl to end.');
  readonly statisticsTracker = autowired(StatisticsTracker, 'Its interval is the time between two checks.');

  /** In a cluster: all nodes are empty, and one has had an answer if any has published. */
  isWholeCrawlDone: (() => boolean) | undefined = undefined;

  startOnMain(main: MainContext): void {
    const traffic = urlTrafficOf(main.state);
    let hasTold = false;
    main.every(this.statisticsTracker.value.intervalSeconds.value * 1000, () => {
      if (main.control.state !== 'EMPTY') return;
      const isDone = this.isWholeCrawlDone?.() ?? (traffic.published === 0 || traffic.received > 0);
      if (isDone) return main.control.stop(CrawlStatus.Finished);
      if (main.resumed && !hasTold)
        main.log('WARNING', 'The crawl is empty, but waits for a first answer to the URLs that it has published.');
      hasTold = true;
    });
  }
}
