import { bean } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import type { WarcRecord } from '../../warc/index.js';
import {
  addedResponseHeaders,
  addressHeader,
  concurrentToHeader,
  digestHeader,
  HTTP_RESPONSE,
  isHttp,
  protocolHeader,
  received,
  recordOf,
  truncationHeader,
} from '../record-parts.js';
import { RecordBuilder } from './record-builder.js';

/** An HTTP reply, byte for byte. */
@bean('org.archive.modules.warc.HttpResponseRecordBuilder')
export class HttpResponseRecordBuilder extends RecordBuilder {
  appliesTo(uri: CrawlUri): boolean {
    return isHttp(uri) && uri.visit.revisit === undefined;
  }

  build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord {
    return recordOf(uri, 'response', HTTP_RESPONSE, received(uri), [
      ...concurrentToHeader(concurrentTo),
      ...digestHeader(uri),
      ...addressHeader(uri.visit.serverAddress),
      ...truncationHeader(uri),
      ...protocolHeader(uri),
      ...addedResponseHeaders(uri),
    ]);
  }
}
