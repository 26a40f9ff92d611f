import { Hop, LinkContext } from '../../crawl/index.js';
import type { LinkCollector } from '../link-collector.js';

/** The annotation of a URI that robots.txt or a sitemap index names as a sitemap. */
export const IS_SITEMAP = 'isSitemap';

/** Returns false if the link is unusable or beyond the limit. */
export function addManifestLink(links: LinkCollector, text: string, isSitemap: boolean): boolean {
  try {
    const link = links.addOrThrow(text, LinkContext.Manifest, Hop.Manifest);
    if (isSitemap) link?.visit.annotate(IS_SITEMAP);
    return link !== undefined;
  } catch (error) {
    links.logUnusable(error, text);
    return false;
  }
}
