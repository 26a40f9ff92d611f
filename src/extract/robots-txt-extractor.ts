import { bean } from '../container/index.js';
import type { CrawlUri, Recording } from '../crawl/index.js';
import { UTF8 } from '../java/index.js';
import { ContentExtractor } from './content-extractor.js';
import type { LinkCollector } from './link-collector.js';
import { addManifestLink } from './sitemap/add-manifest-link.js';
import { LINE_END, skipSpace } from './text/characters.js';

const ROBOTS_ADDRESS = /^https?:\/\/[^/]+\/robots.txt$/;
const SITEMAP_LINE = /(?<![^\n\r])sitemap:([^\n\r]+)/gi;

/** Finds the sitemaps that a robots.txt names, if it was fetched as a prerequisite. */
@bean('org.archive.modules.extractor.ExtractorRobotsTxt')
export class RobotsTxtExtractor extends ContentExtractor {
  protected understands(uri: CrawlUri): boolean {
    return uri.isPrerequisite && ROBOTS_ADDRESS.test(uri.uri.href);
  }

  /** Heritrix quirk: this extractor records no error for a broken body. */
  protected override unreadable(): void {}

  protected read(_uri: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    for (const [, value = ''] of UTF8.decode(recording.content()).matchAll(SITEMAP_LINE)) {
      if (LINE_END.test(value)) continue;
      links.found++;
      // Heritrix quirk: a value of nothing but spaces is a link to robots.txt itself.
      addManifestLink(links, value.slice(skipSpace(value, 0, value.length - 1)), true);
    }
    return links.found > 0;
  }
}
