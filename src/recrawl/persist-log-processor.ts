import { bean, resultPath, setting } from '../container/index.js';
import { moveAside, type LifeCycle, type MainContext, type OutputFile } from '../crawl/index.js';
import { HistorySaver } from './history-saver.js';
import { formatLogLine } from './persist-log/log-line.js';
import type { UriHistory } from './uri-history.js';

/** Writes each URI's history to a log, which a later job can preload, here or in Java Heritrix. */
@bean('org.archive.modules.recrawl.PersistLogProcessor')
export class PersistLogProcessor extends HistorySaver implements LifeCycle {
  readonly logFile = setting(
    resultPath,
    '${launchId}/logs/persistlog.txtser.gz',
    'The log. An older one is moved aside, and so are its lines at each checkpoint.',
  );

  #log: OutputFile | undefined;

  startOnMain(main: MainContext): void {
    const file = this.logFile.value.resolve();
    const kept = main.state.keep(`persist log ${this.beanName || this.saving.name}`, { started: false });
    if (!kept.started) moveAside(file);
    kept.started = true;
    this.#log = main.files.open(file, { gzip: true, isLog: true });
  }

  stopOnMain(): void {
    this.#log?.close();
  }

  protected save(key: string, history: UriHistory): void {
    this.#log!.append(formatLogLine(key, history));
  }
}
