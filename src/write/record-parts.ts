// The pieces from which both WARC writers put their records together.
import { type CrawlUri, plainDatum, WARC_RESPONSE_HEADERS } from '../crawl/index.js';
import { HEADER_NAME } from '../http/index.js';
import { type Header, newRecordId, type RecordType, type WarcRecord } from '../warc/index.js';

export const HTTP_REQUEST = 'application/http; msgtype=request';
export const HTTP_RESPONSE = 'application/http; msgtype=response';
export const FTP_CONVERSATION = 'text/x-ftp-control-conversation';
export const WARC_FIELDS = 'application/warc-fields';

const NONE: readonly Header[] = [];
/** A response record has these already, or must not have them. */
const RECORD_FRAME =
  /^(content-(length|type)|warc-(type|date|record-id|target-uri|ip-address|(block|payload)-digest|segment-.*|refers-to.*|profile|filename|truncated))$/i;
const NAMES_A_RECORD = /^warc-(concurrent-to|warcinfo-id)$/i;
const TRUNCATIONS = [
  ['timeTrunc', 'time'],
  ['lenTrunc', 'length'],
  ['headerTrunc', 'long-headers'],
] as const;

export const isHttp = ({ uri }: CrawlUri): boolean => uri.scheme.startsWith('http');
export const isFtp = ({ uri }: CrawlUri): boolean => uri.scheme === 'ftp' || uri.scheme === 'sftp';

export function recordOf(
  uri: CrawlUri,
  type: RecordType,
  contentType: string,
  block: WarcRecord['block'],
  headers: readonly Header[],
): WarcRecord {
  const date = uri.visit.fetchBegan || Date.now();
  return { type, id: newRecordId(), targetUri: uri.uri.href, date, headers, contentType, block };
}

/** What the server sent, or the start of it. */
export function received({ visit }: CrawlUri, limit = Infinity): WarcRecord['block'] {
  const spool = visit.recording?.response;
  if (spool === undefined) return '';
  const size = Math.min(spool.size, limit);
  return { size, pieces: () => spool.pieces(0, size) };
}

/** A revisit record keeps the reply's head where the digest was the same, and nothing otherwise. */
export function revisitBlock(uri: CrawlUri): WarcRecord['block'] {
  const { revisit, recording } = uri.visit;
  return revisit?.kind === 'identicalDigest' ? received(uri, recording?.bodyStart || Infinity) : '';
}

export function concurrentToHeader(id: string | undefined): readonly Header[] {
  return id === undefined ? NONE : [['WARC-Concurrent-To', `<${id}>`]];
}

export function addressHeader(address: string | undefined): readonly Header[] {
  return address === undefined ? NONE : [['WARC-IP-Address', address]];
}

export function digestHeader({ visit }: CrawlUri): readonly Header[] {
  return visit.digest === undefined ? NONE : [['WARC-Payload-Digest', visit.digest]];
}

export function truncationHeader({ visit }: CrawlUri): readonly Header[] {
  const found = TRUNCATIONS.find(([annotation]) => visit.annotations.includes(annotation));
  return found === undefined ? NONE : [['WARC-Truncated', found[1]]];
}

export function protocolHeader({ visit }: CrawlUri): readonly Header[] {
  const protocol = visit.annotations.find((annotation) => annotation === 'h2' || annotation === 'h3');
  return protocol === undefined ? NONE : [['WARC-Protocol', protocol]];
}

/** A script gives its own as `Name: value`. An unusable one is left out, since it must not cost the capture. */
export function addedResponseHeaders(uri: CrawlUri): readonly Header[] {
  const added = uri.visit.get(WARC_RESPONSE_HEADERS) ?? NONE;
  const lines = plainDatum(uri.datum(WARC_RESPONSE_HEADERS.name));
  if (lines === undefined) return added;
  const scripted = [lines].flat().flatMap((line): Header[] => {
    const [, name = '', value = ''] = /^([^:]*):(.*)$/s.exec(String(line))?.map((part) => part.trim()) ?? [];
    if (HEADER_NAME.test(name) && suitsResponse(name, value)) return [[name, value]];
    uri.visit.annotate('unusableWarcHeader');
    return [];
  });
  return [...scripted, ...added];
}

function suitsResponse(name: string, value: string): boolean {
  return NAMES_A_RECORD.test(name) ? /^<[a-z][\w+.-]*:[^\s<>]+>$/i.test(value) : !RECORD_FRAME.test(name);
}

export function revisitHeaders({ visit: { revisit } }: CrawlUri): readonly Header[] {
  return revisit ? [['WARC-Profile', revisit.profile], ['WARC-Truncated', 'length'], ...revisit.headers] : NONE;
}
