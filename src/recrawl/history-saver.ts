import { boolean, setting } from '../container/index.js';
import { type CrawlUri, Effect, nameLatestFile, Processor } from '../crawl/index.js';
import { historyKeyOf, historyOf, type UriHistory } from './uri-history.js';

const SCHEMES = new Set(['http', 'https', 'ftp', 'sftp']);

/** Saves a URI's history in the same commit as its records. */
export abstract class HistorySaver extends Processor {
  readonly onlyStoreIfWriteTagPresent = setting(boolean, true, 'Saves history only where a WARC holds the content.');

  readonly saving = new Effect<[key: string, history: UriHistory]>(([key, history], { visit }) => {
    nameLatestFile(history.fetches, visit);
    this.save(key, history);
  });

  /** On main. */
  protected abstract save(key: string, history: UriHistory): void;

  protected override appliesTo(uri: CrawlUri): boolean {
    if (!uri.isSuccess || !SCHEMES.has(uri.uri.scheme)) return false;
    return !this.onlyStoreIfWriteTagPresent.value || uri.visit.fetchHistory?.[0]?.writeTag !== undefined;
  }

  protected handle(uri: CrawlUri): void {
    this.saving.emit(uri, [historyKeyOf(uri), historyOf(uri)]);
  }
}
