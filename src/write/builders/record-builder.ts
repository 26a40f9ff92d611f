import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';

/** Makes one kind of record from a visit. */
export abstract class RecordBuilder {
  abstract appliesTo(uri: CrawlUri): boolean;

  /** `concurrentTo` is the id of the first record of this visit, if this is a later one. */
  abstract build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord;
}
