import { autowired, bean, setting, string } from '../container/index.js';
import { type LifeCycle, type MainContext, StateModule } from '../crawl/index.js';
import { HistorySaver } from './history-saver.js';
import { HistoryTable } from './history-table.js';
import { uriHistoryCodec } from './uri-history-codec.js';
import type { UriHistory } from './uri-history.js';

/** Stores each URI's history for later launches. It belongs after the WARC writer. */
@bean('org.archive.modules.recrawl.PersistStoreProcessor')
export class PersistStoreProcessor extends HistorySaver implements LifeCycle {
  readonly bdbModule = autowired(StateModule, 'Names the folder that holds the history.');
  readonly historyDbName = setting(string, 'uri_history', 'The name of the history within that folder.');

  #table!: HistoryTable<UriHistory>;

  async startOnMain(main: MainContext): Promise<void> {
    this.#table = await HistoryTable.open(main, this.bdbModule.value, this.historyDbName.value, uriHistoryCodec);
  }

  protected save(key: string, history: UriHistory): void {
    this.#table.put(key, history);
  }
}
