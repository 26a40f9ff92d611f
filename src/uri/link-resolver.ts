import { detached } from './detached.js';
import { fixUp, MAX_URI_LENGTH, RARE_LINE_END } from './fix-up.js';
import { LinkCache, type LinkTable } from './link-cache.js';
import { joinReference, mergeReferences, readReference, type Reference, splitReference } from './reference.js';
import { removeDotSegments } from './remove-dot-segments.js';
import { UriError } from './uri-error.js';

interface Resolved {
  readonly href: string;
  readonly parts: Reference;
}

const SLASH = 0x2f;
const LETTER_H = 0x68;
const NO_BREAK_SPACE = 0xa0;
export const LINKS_BEFORE_REMEMBERING = 300;

// "Plain" text needs no repair: nothing to escape, no dot segments, no empty query, no usual port.
const PLAIN_SEGMENT = String.raw`[\w!$&'()*+,\-;=@~][\w!$%&'()*+,\-.;=@~]*`;
const PLAIN_PATH = String.raw`(?:${PLAIN_SEGMENT}\/)*(?:${PLAIN_SEGMENT})?`;
const PLAIN_QUERY = String.raw`(?:\?[\w!$%&'()*+,\-./:;=@|~{}[\]^?]+)?`;
const PLAIN_PORT = String.raw`(?::(?!80\/|443\/)(?:[1-9]\d{0,3}|[1-5]\d{4}|6[0-4]\d{3}))?`;
const PLAIN_RELATIVE = new RegExp(String.raw`^(?!\?|$)(?:\/|(?:\.\.\/)*)${PLAIN_PATH}${PLAIN_QUERY}$`);
const PLAIN_ABSOLUTE = new RegExp(
  String.raw`^https?:\/\/[a-z\d_-]+(?:\.[a-z\d_-]+)*${PLAIN_PORT}\/${PLAIN_PATH}${PLAIN_QUERY}$`,
);
const NAMES_HOST = /^https?:\/\/\w/;

/** Whether `text` is a web address that is already in its final form. */
export function isPlainAbsolute(text: string): boolean {
  return text.length <= MAX_URI_LENGTH && PLAIN_ABSOLUTE.test(text);
}

export function checkedHref(parts: Reference): string {
  const href = joinReference(parts);
  if (href.length > MAX_URI_LENGTH) throw new UriError(`Created (escaped) uuri > ${MAX_URI_LENGTH}: ${href}`);
  return href;
}

/** Cuts off a fragment, unless it affects how the rest is read. */
function withoutFragment(text: string): string {
  const hash = text.indexOf('#');
  if (hash < 0 || text.length > MAX_URI_LENGTH || RARE_LINE_END.test(text)) return text;
  if (hash === 0) return '';
  const before = text.charCodeAt(hash - 1);
  return before > 0x20 && before !== NO_BREAK_SPACE ? text.slice(0, hash) : text;
}

/**
 * Resolves links, and gives the same object for an address that it has met lately. A link's text is remembered in the
 * widest context in which it keeps its meaning: everywhere, on one site or in one folder. Remembering starts only once a
 * site has given many links, since most sites of a broad crawl are left before any repeats.
 */
export class LinkResolver<T extends Resolved> {
  readonly cache = new LinkCache<T>();
  private base: T | undefined;
  private baseIsPlain = false;
  private origin = '';
  private folder = '';
  /** Null where the folder is not plain. */
  private root: T | null | undefined;
  private remembers = false;
  private byHref!: LinkTable<T>;
  private everywhere!: LinkTable<T>;
  private onSite!: LinkTable<T>;
  private inFolder!: LinkTable<T>;

  constructor(private readonly create: (href: string, parts: Reference, root?: T) => T) {}

  resolve(base: T, text: string): T {
    if (this.cache.rotateIfFull() || base !== this.base) this.enter(base);
    if (!this.baseIsPlain) return this.repairAndResolve(base, text);
    const link = withoutFragment(text);
    if (link === '') return base;
    const first = link.charCodeAt(0);
    const isAbsolute = first === LETTER_H && NAMES_HOST.test(link);
    if (!this.remembers && ++this.onSite.uses >= LINKS_BEFORE_REMEMBERING) this.enter(base);
    const table = this.remembers
      ? isAbsolute
        ? this.everywhere
        : first === SLASH
          ? this.onSite
          : this.inFolder
      : undefined;
    const known = table && this.cache.get(table, link);
    if (known) return known;
    const plain = isAbsolute ? this.plainAbsolute(link) : this.plainRelative(base, link);
    if (!plain) return this.repairAndResolve(base, text, table, link);
    if (table) this.cache.set(table, link, plain);
    return plain;
  }

  private enter(base: T): void {
    const { scheme, authority, path } = base.parts;
    this.base = base;
    this.baseIsPlain = authority !== undefined && path !== '' && !path.includes('/..');
    if (!authority) return;
    const pathStart = scheme.length + '://'.length + authority.text.length;
    this.origin = base.href.slice(0, pathStart);
    this.folder = base.href.slice(0, pathStart + path.lastIndexOf('/') + 1);
    this.root = undefined;
    this.onSite = this.cache.table(this.origin);
    this.remembers = this.onSite.uses >= LINKS_BEFORE_REMEMBERING;
    if (!this.remembers) return;
    this.byHref = this.cache.table('href');
    this.everywhere = this.cache.table('text');
    this.inFolder = this.cache.table(this.folder);
  }

  private plainAbsolute(link: string): T | undefined {
    if (!isPlainAbsolute(link)) return undefined;
    const known = this.recall(link);
    if (known) return known;
    const href = detached(link);
    return this.remember(href, splitReference(href));
  }

  private plainRelative(base: T, link: string): T | undefined {
    if (this.folder.length + link.length > MAX_URI_LENGTH || !PLAIN_RELATIVE.test(link)) return undefined;
    const pathStart = this.origin.length;
    let keptOfBase = link.charCodeAt(0) === SLASH ? pathStart : this.folder.length;
    let skipped = 0;
    for (; link.startsWith('../', skipped); skipped += '../'.length) {
      if (keptOfBase === pathStart + 1) return undefined;
      keptOfBase = this.folder.lastIndexOf('/', keptOfBase - 2) + 1;
    }
    const href = this.folder.slice(0, keptOfBase) + link.slice(skipped);
    // A search copies both parts into one string, which is quick to look up and holds nothing of the page.
    const mark = href.indexOf('?', pathStart);
    const known = this.recall(href);
    if (known) return known;
    const parts = {
      scheme: base.parts.scheme,
      authority: base.parts.authority,
      path: mark < 0 ? href.slice(pathStart) : href.slice(pathStart, mark),
      query: mark < 0 ? undefined : href.slice(mark + 1),
    };
    return this.remember(href, parts, this.plainRoot(base));
  }

  private plainRoot({ parts: { scheme, authority } }: T): T | undefined {
    if (this.root === undefined) {
      const parts = { scheme, authority, path: '/', query: undefined };
      this.root = isPlainAbsolute(this.folder) ? this.create(`${this.origin}/`, parts) : null;
    }
    return this.root ?? undefined;
  }

  private repairAndResolve(base: T, text: string, table?: LinkTable<T>, key = text): T {
    const link = readReference(fixUp(text, base.parts.scheme));
    const merged = mergeReferences(base.parts, link);
    const parts = readReference(detached(joinReference(merged)));
    // Heritrix quirk: a path that the second reading takes for a host name stays as the path too.
    if (parts.path === '' && parts.query === undefined) parts.path = removeDotSegments(merged.path);
    const href = detached(checkedHref(parts));
    if (!table) return this.create(href, parts);
    const resolved = this.recall(href) ?? this.remember(href, parts);
    const dependsOnPage = link.path === '' && !link.authority;
    if (!dependsOnPage) this.cache.set(table, key, resolved);
    return resolved;
  }

  private recall(href: string): T | undefined {
    return this.remembers ? this.cache.get(this.byHref, href) : undefined;
  }

  private remember(href: string, parts: Reference, root?: T): T {
    const created = this.create(href, parts, root);
    if (this.remembers) this.cache.set(this.byHref, href, created);
    return created;
  }
}
