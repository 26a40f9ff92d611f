import { statSync } from 'node:fs';
import { autowired, bean, boolean, ignored, path, type Report, setting, string } from '../container/index.js';
import {
  Attachment,
  type CrawlUri,
  EARLIER_HEADERS,
  type LifeCycle,
  type MainContext,
  Processor,
  StateModule,
} from '../crawl/index.js';
import { HistoryTable } from './history-table.js';
import { preloadLog } from './persist-log/preload-log.js';
import { uriHistoryCodec } from './uri-history-codec.js';
import { historyKeyOf, type UriHistory } from './uri-history.js';

/** Gives each URI the history that an earlier launch stored. It belongs before the fetchers. */
@bean('org.archive.modules.recrawl.PersistLoadProcessor')
export class PersistLoadProcessor extends Processor implements LifeCycle {
  readonly bdbModule = autowired(StateModule, 'Names the folder that holds the history.');
  readonly historyDbName = setting(string, 'uri_history', 'The name of the history within that folder.');
  readonly preloadSource = setting(path, '', 'A log of a PersistLogProcessor, added to the history at the launch.');
  readonly preloadSourceUrl = setting(string, '', 'The URL of such a log, used unless preloadSource is set.', {
    check: (url) =>
      url.trim() === '' || (URL.canParse(url) && /^\s*(https?|file):/i.test(url))
        ? undefined
        : `${JSON.stringify(url)} is not an http:, https: or file: URL`,
  });
  readonly onlyStoreIfWriteTagPresent = ignored(boolean, true, 'This processor stores nothing, in Heritrix too.');

  override readonly preparesVisit = true;
  readonly stored = new Attachment((uri) => this.#table?.get(historyKeyOf(uri)));

  #table: HistoryTable<UriHistory> | undefined;

  checkBeforeLaunch(report: Report): void {
    const source = this.preloadSource.value;
    if (source.isEmpty || !statSync(source.resolve(), { throwIfNoEntry: false })?.isDirectory()) return;
    report(
      `${source.resolve()} is a folder, and Berkeley DB files cannot be read: name a log of a PersistLogProcessor instead`,
      'preloadSource',
    );
  }

  async startOnMain(main: MainContext): Promise<void> {
    this.#table = await HistoryTable.open(main, this.bdbModule.value, this.historyDbName.value, uriHistoryCodec);
    const [file, url] = [this.preloadSource.value, this.preloadSourceUrl.value.trim()];
    if (file.isEmpty && url === '') return;
    if (!file.isEmpty && url !== '') main.log('SEVERE', 'preloadSourceUrl is not used, since preloadSource is set too');
    // A continued launch has it already. One from a checkpoint may have another history than the checkpoint had.
    const task = `${main.launchId} ${file.isEmpty ? url : file.path.value}`;
    const kept = main.state.keep(`preload ${this.beanName || this.stored.name}`, { task: '' });
    if (kept.task !== task) await preloadLog(file.isEmpty ? new URL(url) : file.resolve(), this.#table, main);
    kept.task = task;
  }

  protected handle(uri: CrawlUri): void {
    const history = this.stored.for(uri);
    if (history === undefined) return;
    const { visit } = uri;
    if (history.fetches.length > 0) visit.fetchHistory ??= history.fetches;
    if (visit.responseHeaders === undefined) visit.set(EARLIER_HEADERS, history.headers);
    // A Heritrix quirk: the annotations of the last crawl come back, whether or not they still hold.
    if (visit.annotations.length === 0) visit.annotations.push(...history.annotations);
  }
}
