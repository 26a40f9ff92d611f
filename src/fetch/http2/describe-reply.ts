import { CONTENT_ENCODINGS, type CrawlUri, type Recording } from '../../crawl/index.js';
import { findCharset, LATIN1 } from '../../java/index.js';
import { valuesOf, type Reply } from './link.js';

const CHARSET = /; *charset *= *(?:"([^"]*)|([^; ]*))/;
const LONGEST_LABEL = 1000;

/** The head as HTTP/1 would have it, for a body without chunks. Heritrix quirk: what is not ASCII becomes `?`. */
export function recordedHead({ version, status, reason, fields }: Reply): Buffer {
  const lines = fields.filter(([name]) => name.toLowerCase() !== 'transfer-encoding').map((field) => field.join(': '));
  const text = [`HTTP/${version === '1.0' ? version : '1.1'} ${status} ${reason}`, ...lines, '', ''].join('\r\n');
  return Buffer.from(text.replace(/[^\0-\x7f]/g, '?'));
}

/** Puts on the visit what the head says. */
export function describeReply({ version, status, fields }: Reply, uri: CrawlUri, recording: Recording): void {
  const { visit } = uri;
  const headers = new Map(fields.map(([name, value]) => [name.toLowerCase(), value]));
  if (visit.improved.preciseExtraction && headers.has('link')) headers.set('link', valuesOf(fields, 'link').join());
  uri.status = status;
  visit.takeResponseHeaders(headers);
  visit.contentType = headers.get('content-type') ?? 'unknown';
  const [, quoted, label = quoted] = CHARSET.exec(visit.contentType) ?? [];
  recording.charset = (label ? findCharset(label) : undefined) ?? LATIN1;
  const coding = headers.get('content-encoding');
  if (coding !== undefined) {
    if (CONTENT_ENCODINGS.has(coding.toLowerCase())) recording.contentEncoding = coding.toLowerCase();
    else visit.annotate(`unsatisfiableContentEncoding:${coding.slice(0, LONGEST_LABEL)}`);
  }
  if (version === '2') visit.annotate('h2');
}
