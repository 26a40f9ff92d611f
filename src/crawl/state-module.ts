import { join } from 'node:path';
import { bean, beanOf, boolean, ignored, int, long, optional, setting, workPath } from '../container/index.js';

const TUNING = 'It tunes Berkeley DB, which inheritrix does not use.';

/** Names a folder for crawl state. Ours goes into a subfolder, so that Java Heritrix's files are never touched. */
@bean('org.archive.bdb.BdbModule')
export class StateModule {
  readonly dir = setting(workPath, 'state', 'The folder for the state.');
  readonly cachePercent = ignored(int, -1, TUNING);
  readonly cacheSize = ignored(int, -1, TUNING);
  readonly cleanerThreads = ignored(int, -1, TUNING);
  readonly evictorCoreThreads = ignored(int, -1, TUNING);
  readonly evictorMaxThreads = ignored(int, -1, TUNING);
  readonly expectedConcurrency = ignored(int, 64, TUNING);
  readonly maxLogFileSize = ignored(long, 10_000_000, TUNING);
  readonly useHardLinkCheckpoints = ignored(boolean, true, TUNING);
  readonly useSharedCache = ignored(boolean, true, TUNING);

  /** For `MainContext.lastingState`. The launch's own state is opened before its id is known, so there the id is left out. */
  get folder(): string {
    return join(this.dir.value.resolve().replaceAll('${launchId}', ''), 'inheritrix');
  }
}

/** The `bdbModule` property of a bean whose state is part of the launch's. */
export const unusedStateModule = () =>
  ignored(optional(beanOf(StateModule)), null, "This bean's state is kept with the frontier's, and committed with it.");
