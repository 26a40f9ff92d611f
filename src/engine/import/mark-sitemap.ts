import { Hop, type CrawlUri } from '../../crawl/index.js';
import { IS_SITEMAP } from '../../extract/index.js';

const SITEMAP_NAME = /sitemap(?![^?]*\.html?$)|\.(?:xml|txt)(?:\.gz)?(?:\?|$)|(?<!\.tar)\.gz$/i;

/**
 * Restores the mark that robots.txt and sitemap indexes give their links, which only crawl.log records. A sitemap's pages
 * have the same hop, and marking those would falsify their log lines and follow the entries of feeds and lists among them.
 * So the name decides only if the logs do not tell whether the referrer is an index.
 */
export function markIfSitemap(uri: CrawlUri, isFromIndex: boolean | undefined): void {
  if (uri.lastHop !== Hop.Manifest) return;
  const name = uri.uri.href.replace(/^[^/]*\/\/[^/]*/, '');
  if (uri.via?.decodedPath === '/robots.txt' || (isFromIndex ?? SITEMAP_NAME.test(name)))
    uri.visit.annotate(IS_SITEMAP);
}
