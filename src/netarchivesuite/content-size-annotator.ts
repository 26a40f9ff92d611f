import { bean, Processor, type CrawlUri } from '../plugin-api.js';

/** Notes each fetch's size in crawl.log, from which NetarchiveSuite sums the bytes of a domain. */
@bean('dk.netarkivet.harvester.harvesting.ContentSizeAnnotationPostProcessor')
export class ContentSizeAnnotator extends Processor {
  protected override appliesTo(uri: CrawlUri): boolean {
    return uri.isSuccess;
  }

  protected handle({ visit }: CrawlUri): void {
    visit.annotate(`content-size:${visit.contentSize}`);
  }
}
