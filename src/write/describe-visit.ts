import { type CrawlUri, FTP_FETCH_STATUS } from '../crawl/index.js';
import { detached } from '../uri/index.js';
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
  return `${text}${describeOutlinks(visit.outlinks.all)}\r\n`;
}

/** A URI holds no control characters, so only the context needs a look. Links in a row mostly share it. */
function describeOutlinks(links: readonly CrawlUri[]): string {
  let text = '';
  let previous: CrawlUri | undefined;
  let ending: string | undefined;
  for (const link of links) {
    if (link.viaContext !== previous?.viaContext || link.lastHop !== previous.lastHop) {
      ending = CONTROL.test(link.viaContext) ? undefined : detached(` ${link.lastHop} ${link.viaContext}\r\n`);
      previous = link;
    }
    if (ending === undefined) text += warcField('outlink', `${link.uri.href} ${link.lastHop} ${link.viaContext}`);
    else text = text + 'outlink: ' + link.uri.href + ending;
  }
  return text;
}

function describeDiscovery({ forceFetch, via, hopPath, sourceTag }: CrawlUri): string {
  let text = forceFetch ? 'force-fetch:\r\n' : '';
  if (via !== undefined) text += warcField('via', via.href);
  if (hopPath !== '') text += warcField('hopsFromSeed', hopPath);
  if (sourceTag !== undefined) text += warcField('sourceTag', sourceTag);
  return text;
}
