import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import {
  concurrentToHeader,
  HTTP_RESPONSE,
  isFtp,
  isHttp,
  recordOf,
  revisitBlock,
  revisitHeaders,
} from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** Stands in for a response whose content is already archived. */
@bean('org.archive.modules.warc.RevisitRecordBuilder')
export class RevisitRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return uri.visit.revisit !== undefined && (isHttp(uri) || isFtp(uri));
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...revisitHeaders(uri)];
    return recordOf(uri, 'revisit', isHttp(uri) ? HTTP_RESPONSE : uri.visit.contentType, revisitBlock(uri), headers);
  }
}
