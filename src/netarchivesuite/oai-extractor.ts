import { bean, ContentExtractor, Counter, type CrawlUri, type Links, type Recording } from '../plugin-api.js';

const TOKEN =
  /<resumptionToken(?:\s[^<>]{0,1000})?>(?:<!\[CDATA\[([^<]{0,4096})\]\]>|([^<]{0,4096}))<\/resumptionToken>/i;

/** Follows an OAI-PMH list of records to its next part. */
@bean('dk.netarkivet.harvester.harvesting.extractor.ExtractorOAI')
export class OaiExtractor extends ContentExtractor {
  readonly listsRead = new Counter();

  override report(): string {
    return (
      'Processor: dk.netarkivet.harvester.harvesting.extractor.ExtractorOAI\n' +
      '  Function:          Link extraction on OAI XML documents\n' +
      `  CrawlURIs handled: ${this.listsRead.value}\n` +
      `  Links extracted:   ${this.linksFound.value}\n\n`
    );
  }

  protected understands({ uri, visit }: CrawlUri): boolean {
    return /xml/i.test(visit.contentType) || /\.(?:rss|xml)$/i.test(uri.href);
  }

  /** Other extractors still get to read the records. */
  protected read({ uri }: CrawlUri, recording: Recording, links: Links): boolean {
    if (!uri.query?.includes('verb=ListRecords')) return false;
    this.listsRead.add();
    // An empty token marks the last part.
    const [, inCdata, plain] = TOKEN.exec(recording.text()) ?? [];
    const token = (inCdata ?? plain)?.trim();
    if (!token) return false;
    const query = `verb=ListRecords&resumptionToken=${token.replace(/[%# "<>\\^`{|}]/g, encodeURIComponent)}`;
    if (links.add(`${uri.href.slice(0, uri.href.indexOf('?'))}?${query}`, '=NAVLINK_MISC', 'L')) links.found++;
    return false;
  }
}
