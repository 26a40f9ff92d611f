import { bean, boolean, optional, pattern, setting } from '../container/index.js';
import type { CrawlUri, Recording } from '../crawl/index.js';
import { ContentExtractor, CONTENT_CUT } from './content-extractor.js';
import type { LinkCollector } from './link-collector.js';
import { addManifestLink, IS_SITEMAP } from './sitemap/add-manifest-link.js';
import { readSitemap } from './sitemap/read-sitemap.js';
import { contentPrefix } from './text/content-prefix.js';

const XML_TYPE = /^(?:text|application)\/xml/i;
const SITEMAP_START = /^\ufeff?<\?xml[\t-\r ][^]*(?:<urlset|<sitemapindex[>\t-\r ])/i;
const SNIFFED_CHARACTERS = 400;
const MAX_SITEMAP_LINKS = 50_000;

/** Finds the links of sitemaps, sitemap indexes and feeds that serve as sitemaps. */
@bean('org.archive.modules.extractor.ExtractorSitemap')
export class SitemapExtractor extends ContentExtractor {
  readonly urlPattern = setting(optional(pattern), null, 'URIs that match are read as sitemaps, whatever their type.');
  readonly enableLenientExtraction = setting(boolean, false, "Also follows links outside the sitemap's own folder.");

  protected override linkLimit(): number {
    return MAX_SITEMAP_LINKS;
  }

  protected understands({ uri, visit, status }: CrawlUri, recording: Recording): boolean {
    if (status >= 200 && status < 300 && visit.annotations.includes(IS_SITEMAP)) return true;
    if (this.urlPattern.value?.matches(uri.href)) return true;
    return XML_TYPE.test(visit.contentType) && SITEMAP_START.test(contentPrefix(recording, SNIFFED_CHARACTERS));
  }

  /** Heritrix quirk: this extractor records no error for a broken body. */
  protected override unreadable(): void {}

  protected read({ uri, visit }: CrawlUri, recording: Recording, links: LinkCollector): boolean {
    // Not `authorityMinusUserinfo`, which takes an escaped `@` in the login for its end.
    const hostAndPort = uri.authority?.slice(uri.authority.lastIndexOf('@') + 1);
    const folder = `${uri.scheme}://${hostAndPort}${uri.path.slice(0, uri.path.lastIndexOf('/') + 1)}`;
    const isWhole = readSitemap(recording.content(), {
      address: uri.href,
      covers: (page) => this.enableLenientExtraction.value || page.startsWith(folder),
      add: (address, isSitemap) => {
        if (addManifestLink(links, address, isSitemap)) links.found++;
      },
    });
    if (!isWhole) visit.annotate(CONTENT_CUT);
    return false;
  }
}
