import {
  bean,
  boolean,
  mapOf,
  perUri,
  setting,
  string,
  warcField,
  WarcWriterProcessor,
  type CrawlUri,
} from '../plugin-api.js';

/** In the order of NetarchiveSuite's own files. */
const ITEMS = [
  ...['version', 'jobId', 'channel', 'harvestNum', 'origHarvestDefinitionID', 'maxBytesPerDomain'],
  ...['maxObjectsPerDomain', 'templateName', 'templateLastUpdateDate', 'templateDescription'],
  ...['origHarvestDefinitionName', 'origHarvestDefinitionComments', 'scheduleName', 'harvestFilenamePrefix'],
  ...['jobSubmitDate', 'performer', 'operator', 'audience'],
].map((name) => `harvestInfo.${name}`);

/** A WARC writer that describes the harvest in each warcinfo record. */
@bean('dk.netarkivet.harvester.harvesting.NasWARCProcessor')
export class HarvestWarcWriter extends WarcWriterProcessor {
  readonly metadataItems = setting(mapOf(string), {}, 'The harvestInfo fields of each warcinfo record.');
  readonly writeMetadataOutlinks = perUri(boolean, true, 'Lists the links of a page in its metadata record.');

  protected override describeCrawl(): string {
    const items = this.metadataItems.value;
    const names = new Set([...ITEMS.filter((name) => items.has(name)), ...items.keys()]);
    const fields = [...names].map((name) => warcField(name, items.get(name)!));
    return `${super.describeCrawl()}#added by NetarchiveSuite\n${fields.join('')}\r\n`;
  }

  protected override describeVisit(uri: CrawlUri): string {
    const block = super.describeVisit(uri);
    const links = this.writeMetadataOutlinks.for(uri) ? -1 : block.search(/(?<![^\n])outlink: /);
    return links < 0 ? block : `${block.slice(0, links)}\r\n`;
  }
}
