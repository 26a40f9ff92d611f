import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { describeVisit } from '../describe-visit.js';
import { concurrentToHeader, isFtp, isHttp, recordOf, WARC_FIELDS } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** How a URI was reached, and the links that it holds. */
@bean('org.archive.modules.warc.MetadataRecordBuilder')
export class MetadataRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return isHttp(uri) || isFtp(uri);
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    return recordOf(uri, 'metadata', WARC_FIELDS, describeVisit(uri), concurrentToHeader(concurrentTo));
  }
}
