import { autowired, bean, setting, string } from '../container/index.js';
import {
  type CrawlUri,
  Effect,
  type Framing,
  type LifeCycle,
  type MainContext,
  type OriginalCapture,
  Query,
  StateModule,
} from '../crawl/index.js';
import { type HistoryCodec, HistoryTable } from './history-table.js';

/** Finds the first capture of some content by its digest, whatever its URI. Its methods work on the workers. */
export abstract class ContentDigestHistory {
  abstract load(digest: string): Promise<OriginalCapture | undefined>;
  abstract store(uri: CrawlUri, digest: string, original: OriginalCapture): void;
}

export const originalCaptureCodec: HistoryCodec<OriginalCapture> = {
  // A date has whole seconds, so the capture may be from the end of that second.
  withoutUndone: (original, isUndone) => (isUndone(Date.parse(original.date) + 999) ? undefined : original),
  encode: ({ url, date, count, recordId, framing }) =>
    JSON.stringify([url, date, count, recordId, ...(framing ? [framing] : [])]),
  decode(text) {
    const [url, date, count, recordId, framing] = JSON.parse(text) as [string, string, number, string | null, Framing];
    return { url, date, count, recordId: recordId ?? undefined, ...(framing && { framing }) };
  },
};

/** Keeps the digests in a state folder, where they outlive the launch. */
@bean('org.archive.modules.recrawl.BdbContentDigestHistory')
export class StoredContentDigestHistory extends ContentDigestHistory implements LifeCycle {
  readonly bdbModule = autowired(StateModule, 'Names the folder that holds the history.');
  readonly historyDbName = setting(string, 'contentDigestHistory', 'The name of the history within that folder.');

  readonly lookup = new Query((digest: string) => this.#table.get(digest));
  readonly saving = new Effect<[string, OriginalCapture]>(([digest, original]) => this.#table.put(digest, original));

  #table!: HistoryTable<OriginalCapture>;

  async startOnMain(main: MainContext): Promise<void> {
    this.#table = await HistoryTable.open(main, this.bdbModule.value, this.historyDbName.value, originalCaptureCodec);
  }

  load(digest: string): Promise<OriginalCapture | undefined> {
    return this.lookup.ask(digest);
  }

  store(uri: CrawlUri, digest: string, original: OriginalCapture): void {
    this.saving.emit(uri, [digest, original]);
  }
}
