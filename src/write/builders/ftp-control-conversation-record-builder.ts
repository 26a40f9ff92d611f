import { bean } from '../../container/index.js';
import { type CrawlUri, FTP_CONTROL_CONVERSATION } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import { addressHeader, concurrentToHeader, FTP_CONVERSATION, isFtp, recordOf } from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** The commands and replies of an FTP or SFTP session. */
@bean('org.archive.modules.warc.FtpControlConversationRecordBuilder')
export class FtpControlConversationRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return isFtp(uri);
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    const headers = [...concurrentToHeader(concurrentTo), ...addressHeader(uri.visit.serverAddress)];
    return recordOf(uri, 'metadata', FTP_CONVERSATION, uri.visit.get(FTP_CONTROL_CONVERSATION) ?? '', headers);
  }
}
