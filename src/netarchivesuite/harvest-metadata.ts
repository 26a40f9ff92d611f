import { bean, builtIn, ignored, string } from '../plugin-api.js';

/** The crawl's metadata, with a place for the date of the template. */
@bean('dk.netarkivet.harvester.harvesting.NasCrawlMetadata')
export class HarvestMetadata extends builtIn('org.archive.modules.CrawlMetadata') {
  readonly date = ignored(string, '', 'It only tells readers of the template when it was changed.');
}
