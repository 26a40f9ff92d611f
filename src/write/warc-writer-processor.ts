import { bean, boolean, ignored, perUri } from '../container/index.js';
import { type CrawlUri, FTP_CONTROL_CONVERSATION, Status } from '../crawl/index.js';
import type { Header, WarcRecord } from '../warc/index.js';
import { describeVisit } from './describe-visit.js';
import {
  addedResponseHeaders,
  addressHeader,
  concurrentToHeader,
  digestHeader,
  FTP_CONVERSATION,
  HTTP_REQUEST,
  HTTP_RESPONSE,
  isFtp,
  received,
  recordOf,
  revisitBlock,
  revisitHeaders,
  truncationHeader,
  WARC_FIELDS,
} from './record-parts.js';
import { WarcWriter } from './warc-writer.js';

const DEPRECATED = 'Heritrix ignores it too: a revisit record is written whenever history shows a duplicate.';

/** The older writer. Its set of records is fixed, and their headers differ a little from the chain's. */
@bean('org.archive.modules.writer.WARCWriterProcessor')
export class WarcWriterProcessor extends WarcWriter {
  readonly writeRequests = perUri(boolean, true, 'Writes a request record for each HTTP fetch.');
  readonly writeMetadata = perUri(boolean, true, "Writes a metadata record with each fetch's origin and links.");
  readonly writeRevisitForIdenticalDigests = ignored(boolean, true, DEPRECATED);
  readonly writeRevisitForNotModified = ignored(boolean, true, DEPRECATED);

  protected recordsOf(uri: CrawlUri): WarcRecord[] | 'status' | 'scheme' {
    const { scheme } = uri.uri;
    if (scheme === 'http' || scheme === 'https') return uri.visit.httpMethod ? this.#httpRecords(uri) : 'status';
    if (isFtp(uri)) return this.#ftpRecords(uri);
    if (scheme !== 'dns' && scheme !== 'whois') return 'scheme';
    if (uri.status !== (scheme === 'dns' ? Status.DnsSuccess : Status.WhoisSuccess)) return 'status';
    return [recordOf(uri, 'response', uri.visit.contentType, received(uri), addressHeader(uri.visit.serverAddress))];
  }

  protected describeVisit(uri: CrawlUri): string {
    return describeVisit(uri);
  }

  #httpRecords(uri: CrawlUri): WarcRecord[] {
    const capture = uri.visit.revisit
      ? recordOf(uri, 'revisit', HTTP_RESPONSE, revisitBlock(uri), [...hostAddress(uri), ...revisitHeaders(uri)])
      : recordOf(uri, 'response', HTTP_RESPONSE, received(uri), [
          ...hostAddress(uri),
          ...digestHeader(uri),
          ...truncationHeader(uri),
          ...addedResponseHeaders(uri),
        ]);
    const request = recordOf(
      uri,
      'request',
      HTTP_REQUEST,
      uri.visit.recording?.request ?? '',
      concurrentToHeader(capture.id),
    );
    return [capture, ...(this.writeRequests.for(uri) ? [request] : []), ...this.#metadata(uri, capture)];
  }

  #ftpRecords(uri: CrawlUri): WarcRecord[] {
    const { visit } = uri;
    const conversation = visit.get(FTP_CONTROL_CONVERSATION) ?? '';
    const control = recordOf(uri, 'metadata', FTP_CONVERSATION, conversation, hostAddress(uri));
    if (visit.recording === undefined) return [control, ...this.#metadata(uri, control)];
    const capture = visit.revisit
      ? recordOf(uri, 'revisit', visit.contentType, '', [...hostAddress(uri), ...revisitHeaders(uri)])
      : recordOf(uri, 'resource', visit.contentType, received(uri), [
          ...truncationHeader(uri),
          ...digestHeader(uri),
          ...concurrentToHeader(control.id),
        ]);
    return [control, capture, ...this.#metadata(uri, capture)];
  }

  #metadata(uri: CrawlUri, subject: WarcRecord): WarcRecord[] {
    if (!this.writeMetadata.for(uri)) return [];
    return [recordOf(uri, 'metadata', WARC_FIELDS, this.describeVisit(uri), concurrentToHeader(subject.id))];
  }
}

function hostAddress({ visit }: CrawlUri): readonly Header[] {
  return addressHeader(visit.serverAddress ?? visit.host?.address);
}
