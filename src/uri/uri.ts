import { detached } from './detached.js';
import { fixUp } from './fix-up.js';
import { checkedHref, isPlainAbsolute, LinkResolver } from './link-resolver.js';
import { decodeLoosely } from './percent-coding.js';
import { readReference, type Reference, splitReference } from './reference.js';
import { asHttp, toSurt } from './surt.js';

/**
 * An absolute URI without a fragment, in the form that Heritrix gives it (its `UURI`). Components are escaped unless
 * their name says otherwise. Escapes are always UTF-8, whatever the charset of the page.
 */
export class Uri {
  private static readonly resolver = new LinkResolver<Uri>((href, parts, root) => new Uri(href, parts, root));

  /** Belongs to `src/scope`, which keeps here what it has worked out about this address. */
  memo: unknown = undefined;
  /** Belong to a worker's link filter: under which canonical form it has passed this address on, and when. */
  sentAs: string | undefined = undefined;
  sentInRound = 0;
  private knownSurt: string | undefined = undefined;
  private knownScopeSurt: string | undefined = undefined;

  private constructor(
    readonly href: string,
    readonly parts: Readonly<Reference>,
    /**
     * Known only for some links that needed no repair: the front page of their site. Its SURT begins theirs, so what has
     * been worked out for it need not be for each of them.
     */
    readonly root: Uri | undefined = undefined,
  ) {}

  /** @throws UriError */
  static parse(text: string): Uri {
    if (isPlainAbsolute(text)) return Uri.trusted(detached(text));
    if (isPlainAbsolute(`${text}/`) && text.indexOf('/', 'https://'.length) < 0)
      return Uri.trusted(detached(`${text}/`));
    const parts = readReference(detached(fixUp(text)));
    return new Uri(detached(checkedHref(parts)), parts);
  }

  /**
   * What the link `text` means on the page `base`. A repeated address gives the same object while it is remembered.
   * @throws UriError
   */
  static resolve(base: Uri, text: string): Uri {
    return Uri.resolver.resolve(base, text);
  }

  /** Lets `resolve` in this thread remember only a part of the usual number of links. */
  static setMemoryShare(share: number): void {
    Uri.resolver.cache.share = share;
  }

  /** Rebuilds a URI from the `href` of an earlier one, without repairs. */
  static trusted(href: string): Uri {
    return new Uri(href, splitReference(href));
  }

  /** In lower case, without the colon. */
  get scheme(): string {
    return this.parts.scheme;
  }

  /** User, host and port (`getEscapedAuthority`). */
  get authority(): string | undefined {
    return this.parts.authority?.text;
  }

  /** Host and port. Heritrix quirk: an escaped `@` already ends the user's name. */
  get authorityMinusUserinfo(): string | undefined {
    const { authority } = this.parts;
    if (!authority) return undefined;
    const decoded = decodeLoosely(authority.text);
    return decoded.slice(decoded.indexOf('@') + 1);
  }

  get userinfo(): string | undefined {
    return this.parts.authority?.userinfo;
  }

  /** Undefined for a URI without an authority, such as `dns:example.org`. */
  get host(): string | undefined {
    return this.parts.authority?.host;
  }

  /** The host, or the name that a `dns:` URI asks for. */
  get referencedHost(): string | undefined {
    const { authority, scheme, path } = this.parts;
    if (authority) return authority.host;
    if (scheme !== 'dns') return undefined;
    const name = decodeLoosely(path);
    return /^[-\w.:]+$/.test(name) ? name : undefined;
  }

  /** `referencedHost` without a leading `www.`, `www2.` and so on. */
  get hostBasename(): string | undefined {
    return this.referencedHost?.replace(/^www\d*\./, '');
  }

  /** -1 if the URI names none. */
  get port(): number {
    return this.parts.authority?.port ?? -1;
  }

  /** `getEscapedPath`; empty if there is none. */
  get path(): string {
    return this.parts.path;
  }

  /** Without the question mark, and never empty. */
  get query(): string | undefined {
    return this.parts.query;
  }

  /** Path and query as a request sends them (`getEscapedPathQuery`). */
  get pathQuery(): string {
    const { path, query } = this.parts;
    return query === undefined ? path : this.href.slice(-(path.length + 1 + query.length));
  }

  /** Heritrix's `getPath`. */
  get decodedPath(): string {
    return decodeLoosely(this.path);
  }

  /** Heritrix's `getPathQuery`. */
  get decodedPathQuery(): string {
    return decodeLoosely(this.pathQuery);
  }

  /** Heritrix's `getSurtForm`. */
  get surt(): string {
    return (this.knownSurt ??= toSurt(this.href));
  }

  /** The SURT as scopes and sheets compare it, with `https` read as `http` (`getCandidateSurt`). */
  get scopeSurt(): string {
    return (this.knownScopeSurt ??= asHttp(this.surt));
  }

  equals(other: Uri | undefined): boolean {
    return this.href === other?.href;
  }

  toString(): string {
    return this.href;
  }
}
