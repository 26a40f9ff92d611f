import { autowired, boolean, perUri } from '../../container/index.js';
import {
  type CrawlUri,
  DecideRule,
  type LifeCycle,
  LoggerModule,
  type MainContext,
  Processor,
  type SideLog,
  type WorkerContext,
} from '../../crawl/index.js';

/** A processor that asks a rule whether URIs are in scope. */
export abstract class Scoper extends Processor implements LifeCycle {
  readonly scope = autowired(DecideRule, 'Decides what belongs to the crawl.');
  readonly logToFile = perUri(boolean, false, 'Logs each decision to a file named after this bean. Read at launch.');
  readonly loggerModule = autowired(LoggerModule, 'Writes the log.', { optional: true });
  protected context: Pick<WorkerContext, 'log'> | undefined = undefined;
  #log: SideLog | undefined = undefined;

  startOnMain(main: MainContext): void {
    this.#start(main);
  }

  startOnWorker(worker: WorkerContext): void {
    this.#start(worker);
  }

  protected isInScope(uri: CrawlUri): boolean {
    const isAccepted = uri.isAlwaysInScope || this.scope.value.accepts(uri);
    this.#log?.write(`${isAccepted ? 'ACCEPT' : 'REJECT'} ${uri.uri.href}`);
    return isAccepted;
  }

  #start(context: Pick<WorkerContext, 'log'>): void {
    this.context = context;
    if (this.logToFile.base) this.#log = this.loggerModule.value?.sideLog(this.beanName);
  }
}
