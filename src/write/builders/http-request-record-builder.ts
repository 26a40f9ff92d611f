import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { concurrentToHeader, HTTP_REQUEST, isHttp, protocolHeader, recordOf } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** An HTTP request, byte for byte. */
@bean('org.archive.modules.warc.HttpRequestRecordBuilder')
export class HttpRequestRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return isHttp(uri);
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...protocolHeader(uri)];
    return recordOf(uri, 'request', HTTP_REQUEST, uri.visit.recording?.request ?? '', headers);
  }
}
