import { bean, boolean, listOf, perUri, setting, string } from '../container/index.js';
import { Hop, LinkContext, REDIRECT_CONTEXT, type CrawlUri } from '../crawl/index.js';
import { escapeHighBytes } from '../uri/index.js';
import { Extractor } from './extractor.js';
import type { LinkCollector } from './link-collector.js';

/** Finds links in the headers of a reply, and adds those that every site is assumed to have. */
@bean('org.archive.modules.extractor.ExtractorHTTP')
export class HttpExtractor extends Extractor {
  readonly inferRootPage = setting(boolean, false, "Adds a link to the root page of each URI's site.");
  readonly inferPaths = perUri(listOf(string), [], 'Paths that are added as links of every URI, like /favicon.ico.');

  protected override appliesTo(uri: CrawlUri): boolean {
    return uri.status > 0 && uri.visit.httpMethod !== undefined;
  }

  protected override linkLimit(): number {
    return Infinity;
  }

  protected extract(uri: CrawlUri, links: LinkCollector): void {
    const { visit } = uri;
    const headers = visit.responseHeaders;
    addHeaderLink(links, headers?.get('location'), REDIRECT_CONTEXT, Hop.Redirect);
    addHeaderLink(links, headers?.get('content-location'), LinkContext.Inferred, Hop.Inferred);
    const refresh = headers?.get('refresh');
    if (refresh?.includes('=')) addHeaderLink(links, refresh.slice(refresh.indexOf('=') + 1), 'Refresh:', Hop.Redirect);

    if (visit.improved.preciseExtraction) addLinkHeader(links, headers?.get('link') ?? '');

    const infer = (path: string) => links.add(path, LinkContext.Inferred, Hop.Inferred, uri.uri);
    infer('/favicon.ico');
    if (this.inferRootPage.value) infer('/');
    for (const path of this.inferPaths.for(uri)) infer(path);
  }
}

function addHeaderLink(links: LinkCollector, value: string | undefined, context: string, hop: Hop): void {
  if (value === undefined) return;
  const target = links.resolve(links.page.visit.improved.browserCharsets ? escapeHighBytes(value) : value);
  if (target === undefined) return;
  links.add(target.href, context, hop, links.page.uri);
  links.found++;
}

function addLinkHeader(links: LinkCollector, header: string): void {
  for (const [, target, parameters] of header.matchAll(/<([^<>]*)>((?:[^,"<]|"[^"]*")*)/g)) {
    const relations = /;\s*rel\s*=\s*("[^"]*"|[^;]*)/i.exec(parameters!)?.[1] ?? '';
    if (/preconnect|dns-prefetch|pingback/i.test(relations)) continue;
    addHeaderLink(
      links,
      target,
      'Link:',
      /preload|stylesheet|icon|prefetch|manifest/i.test(relations) ? Hop.Embed : Hop.Link,
    );
  }
}
