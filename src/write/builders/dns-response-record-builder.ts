import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { addressHeader, concurrentToHeader, received, recordOf } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** The answer to a DNS lookup. */
@bean('org.archive.modules.warc.DnsResponseRecordBuilder')
export class DnsResponseRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return uri.uri.scheme === 'dns';
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...addressHeader(uri.visit.serverAddress)];
    return recordOf(uri, 'response', uri.visit.contentType, received(uri), headers);
  }
}
