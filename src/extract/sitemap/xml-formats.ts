// The four XML formats, read as forgivingly as crawler-commons reads them. Namespaces are disregarded, so the `loc` of
// an image counts like that of a page.
import { isUnicodeSpace } from '../text/characters.js';
import { javaUrl } from './java-url.js';

/** Where a format puts its addresses. */
export interface Listing {
  /** The sitemap's own address. */
  readonly address: string;
  /** Whether the sitemap may speak for a page. */
  covers(page: string): boolean;
  add(address: string, isSitemap: boolean): void;
}

export type AttributeValues = Readonly<Record<string, { value: string } | undefined>>;

export interface XmlFormat {
  open?(name: string, attributes: AttributeValues): void;
  text?(text: string, within: string): void;
  close(name: string, parent: string | undefined): void;
  /** The document breaks off or is malformed from here on. */
  broken(within: string | undefined): void;
}

/** The format that an element begins, if any. */
export function formatOf(name: string, listing: Listing): XmlFormat | undefined {
  if (name === 'urlset') return new UrlSet(listing);
  if (name === 'sitemapindex') return new SitemapIndex(listing);
  if (name === 'channel') return new RssChannel(listing);
  return name === 'feed' ? new AtomFeed(listing) : undefined;
}

function strip(text: string): string {
  const isBlank = (character: string) => isUnicodeSpace(character) || '\xa0\u2007\u202f'.includes(character);
  let start = 0;
  let end = text.length;
  while (start < end && isBlank(text[start]!)) start++;
  while (start < end && isBlank(text[end - 1]!)) end--;
  return text.slice(start, end);
}

abstract class TextFormat {
  protected gathered = '';

  constructor(protected readonly listing: Listing) {}

  protected take(): string {
    const text = strip(this.gathered);
    this.gathered = '';
    return text;
  }

  protected addPage(page: string | undefined): void {
    if (page !== undefined && this.listing.covers(page)) this.listing.add(page, false);
  }
}

const PAGE_DETAILS = new Set(['lastmod', 'changefreq', 'priority']);

class UrlSet extends TextFormat implements XmlFormat {
  private location: string | undefined = undefined;

  open(name: string): void {
    if (name === 'loc' || name === 'url') {
      this.location ??= this.take();
      if (this.location !== '') return this.flush();
      this.location = undefined;
    }
    this.gathered = '';
  }

  text(text: string, within: string): void {
    if (within === 'loc' || within === 'url' || PAGE_DETAILS.has(within)) this.gathered += text;
  }

  close(name: string, parent: string | undefined): void {
    if (name === 'loc') this.location = this.take();
    else if (PAGE_DETAILS.has(name)) this.gathered = '';
    else if (name === 'url' && parent === 'urlset') this.flush();
  }

  broken(within: string | undefined): void {
    if (within === 'loc') this.location ??= this.take();
    this.flush();
  }

  private flush(): void {
    if (!this.location) return;
    this.addPage(javaUrl(this.location));
    this.location = undefined;
  }
}

class SitemapIndex extends TextFormat implements XmlFormat {
  private location: string | undefined = undefined;

  open(name: string): void {
    if (this.location && (name === 'loc' || name === 'sitemap')) this.broken();
  }

  text(text: string, within: string): void {
    if (within === 'loc' || within === 'lastmod') this.gathered += text;
    else if (this.location === undefined) this.gathered += strip(text);
  }

  close(name: string): void {
    if (name === 'lastmod') this.gathered = '';
    if (name === 'loc') this.location = this.take();
    if (name !== 'sitemap') return;
    this.location ??= this.take();
    this.broken();
  }

  /** An index may name sitemaps anywhere. */
  broken(): void {
    const sitemap = javaUrl(this.location ?? '');
    if (sitemap !== undefined) this.listing.add(sitemap, true);
    this.location = undefined;
  }
}

class RssChannel extends TextFormat implements XmlFormat {
  private page: string | undefined = undefined;

  text(text: string, within: string): void {
    if (within === 'link' || within === 'guid' || within === 'pubDate') this.gathered += text;
  }

  close(name: string): void {
    if (name === 'item') this.broken();
    if (name !== 'link' && name !== 'guid' && name !== 'pubDate') return;
    const text = this.take();
    const namesPage = name === 'link' || (name === 'guid' && this.page === undefined);
    if (namesPage && text !== '') this.page = javaUrl(text, this.listing.address) ?? this.page;
  }

  broken(): void {
    this.addPage(this.page);
    this.page = undefined;
  }
}

class AtomFeed implements XmlFormat {
  private best: { page: string; isCovered: boolean; hasRelation: boolean } | undefined = undefined;

  constructor(private readonly listing: Listing) {}

  open(name: string, { href, rel }: AttributeValues): void {
    if (name === 'entry') this.best = undefined;
    const page = name === 'link' && href !== undefined ? javaUrl(href.value) : undefined;
    if (page === undefined) return;
    const link = { page, isCovered: this.listing.covers(href!.value), hasRelation: rel !== undefined };
    const { best } = this;
    if (!best || (link.isCovered && !best.isCovered) || (best.hasRelation && !link.hasRelation)) this.best = link;
  }

  close(name: string): void {
    if (name === 'entry') this.broken();
  }

  broken(): void {
    if (this.best?.isCovered) this.listing.add(this.best.page, false);
    this.best = undefined;
  }
}
