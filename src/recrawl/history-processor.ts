import { autowired, setting, string } from '../container/index.js';
import {
  type CrawlUri,
  type MainContext,
  mayReferTo,
  type OriginalCapture,
  Processor,
  Query,
  StateModule,
} from '../crawl/index.js';
import { isoSeconds } from '../java/index.js';
import { originalCaptureCodec } from './content-digest-history.js';
import { HistoryTable } from './history-table.js';
import { identicalDigestRevisit } from './revisits.js';
import { uriHistoryCodec } from './uri-history-codec.js';
import { historyKeyOf, type UriHistory } from './uri-history.js';

interface Capture {
  url: string;
  date: string;
  digest: string | undefined;
  recordId?: string;
  isRevisit?: boolean;
}

/** The base of plug-ins that read both histories, by address and by content. */
export abstract class HistoryProcessor extends Processor {
  readonly bdbModule = autowired(StateModule, 'Names the folder that holds the history.');
  readonly historyDbName = setting(string, 'uri_history', 'The name of the history by address.');
  readonly digestDbName = setting(string, 'contentDigestHistory', 'The name of the history by content.');

  readonly lookup = new Query(([key, digest]: [string, string | undefined]) => ({
    fetches: this.#byAddress.get(key)?.fetches ?? [],
    original: digest === undefined ? undefined : this.#byContent.get(digest),
  }));

  #byAddress!: HistoryTable<UriHistory>;
  #byContent!: HistoryTable<OriginalCapture>;

  async startOnMain(main: MainContext): Promise<void> {
    const module = this.bdbModule.value;
    this.#byAddress = await HistoryTable.open(main, module, this.historyDbName.value, uriHistoryCodec);
    this.#byContent = await HistoryTable.open(main, module, this.digestDbName.value, originalCaptureCodec);
  }

  protected async historyOf(uri: CrawlUri): Promise<{ ofAddress: Capture[]; ofContent: Capture | undefined }> {
    const { digest } = uri.visit;
    const { fetches, original } = await this.lookup.ask([historyKeyOf(uri), digest]);
    return {
      ofAddress: fetches.map((fetch) => ({
        url: uri.uri.href,
        date: isoSeconds(fetch.fetchBegan),
        isRevisit: fetch.recordType === 'revisit',
        digest: mayReferTo(fetch, uri.visit) ? fetch.digest : undefined,
      })),
      ofContent:
        original && mayReferTo(original, uri.visit)
          ? { url: original.url, date: original.date, recordId: original.recordId, digest }
          : undefined,
    };
  }

  protected markAsRevisit({ visit }: CrawlUri, original: Capture): void {
    visit.revisit = identicalDigestRevisit(visit.digest!, original);
  }
}
