import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { addressHeader, concurrentToHeader, received, recordOf } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** The answer to a WHOIS query. */
@bean('org.archive.modules.warc.WhoisResponseRecordBuilder')
export class WhoisResponseRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return uri.uri.scheme === 'whois';
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...addressHeader(uri.visit.serverAddress)];
    return recordOf(uri, 'response', uri.visit.contentType, received(uri), headers);
  }
}
