import { type CrawlUri, FTP_FETCH_STATUS } from '../crawl/index.js';
import { warcField } from '../warc/index.js';

const CHARSET_NOTE = /^((?:using|inconsistent)CharsetIn[^:]*):(.*)$/s;
const CONTROL = /[\0-\x1f\x7f-\x9f]/;

/** The block of a metadata record. */
export function describeVisit(uri: CrawlUri): string {
  const { visit } = uri;
  let text = uri.isSeed ? 'seed:\r\n' : describeDiscovery(uri);
  const duration = visit.fetchCompleted - visit.fetchBegan;
  if (duration >= 0) text += `fetchTimeMs: ${duration}\r\n`;
  const ftpStatus = visit.get(FTP_FETCH_STATUS);
  if (ftpStatus !== undefined) text += warcField('ftpFetchStatus', ftpStatus);
  if (visit.recording) text += `charsetForLinkExtraction: ${visit.recording.charset.name}\r\n`;
  for (const annotation of visit.annotations) {
    const note = CHARSET_NOTE.exec(annotation);
    if (note) text += warcField(note[1]!, note[2]!);
  }
  for (const link of visit.outlinks.all) {
    const value = `${link.uri.href} ${link.lastHop} ${link.viaContext}`;
    // A URI holds no control characters, so only the short context needs a look.
    text += CONTROL.test(link.viaContext) ? warcField('outlink', value) : `outlink: ${value}\r\n`;
  }
  return `${text}\r\n`;
}

function describeDiscovery({ forceFetch, via, hopPath, sourceTag }: CrawlUri): string {
  let text = forceFetch ? 'force-fetch:\r\n' : '';
  if (via !== undefined) text += warcField('via', via.href);
  if (hopPath !== '') text += warcField('hopsFromSeed', hopPath);
  if (sourceTag !== undefined) text += warcField('sourceTag', sourceTag);
  return text;
}
