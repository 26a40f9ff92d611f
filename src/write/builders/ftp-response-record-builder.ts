import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { addressHeader, concurrentToHeader, isFtp, received, recordOf } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** A file or listing from FTP or SFTP. */
@bean('org.archive.modules.warc.FtpResponseRecordBuilder')
export class FtpResponseRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return isFtp(uri) && uri.visit.revisit === undefined;
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...addressHeader(uri.visit.serverAddress)];
    return recordOf(uri, 'response', uri.visit.contentType, received(uri), headers);
  }
}
