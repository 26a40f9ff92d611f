import { Hop } from '../../crawl/index.js';
import { Uri, UriError } from '../../uri/index.js';
import { looksLikeLink } from '../guess/looks-like-link.js';
import { decodeForm } from '../guess/repair-guess.js';
import { uriFailure, type LinkCollector } from '../link-collector.js';
import type { ScriptExtractor } from '../script-extractor.js';
import { javaSplit } from '../text/characters.js';
import { unescapeHtml } from '../text/unescape-html.js';
import { resolveInCodebase } from './resolve-in-codebase.js';
import { splitSrcset } from './split-srcset.js';

const SCRIPT_ADDRESS = /^javascript:[^\n\r\x85\u2028\u2029]*$/i;
const LETTER_J = 0x6a;
const EMBEDDING_RELATIONS = new Set(['icon', 'stylesheet', 'modulepreload', 'prefetch', 'prerender']);
const HOST_HINTS = new Set(['dns-prefetch', 'preconnect', '']);
const LIST_CONTEXTS = new Set([
  ...['srcset', 'data-srcset', 'data-lazy-srcset', 'data-original-set'].flatMap((name) => [
    `img/@${name}`,
    `source/@${name}`,
  ]),
  ...['data-src', 'data-src-small', 'data-src-medium'].map((name) => `img/@${name}`),
]);

/** The ways in which an attribute's value becomes links. */
export class PageLinks {
  constructor(
    private readonly links: LinkCollector,
    private readonly scripts: ScriptExtractor | undefined,
  ) {}

  link(value: string, context: string): void {
    if ((value.charCodeAt(0) | 0x20) === LETTER_J && SCRIPT_ADDRESS.test(value)) {
      this.script(value.slice('javascript:'.length));
      return;
    }
    this.links.add(value, context, Hop.Link);
    this.links.found++;
  }

  embed(value: string, context: string, hop: Hop = Hop.Embed): void {
    for (const address of LIST_CONTEXTS.has(context) ? splitSrcset(value) : [value]) {
      this.links.add(address, context, hop);
      this.links.found++;
    }
  }

  script(code: string): void {
    this.scripts?.collectInline(code, this.links);
  }

  /** A `<link>`: the first relation that says how to treat it decides. */
  related(href: string, relations: string): void {
    let isLink = false;
    for (const relation of relations.toLowerCase().split(/[\t\n\f\r ]+/)) {
      if (relation === 'pingback') return;
      if (EMBEDDING_RELATIONS.has(relation)) return this.embed(href, `link[rel='${relation}']/@href`);
      isLink ||= !HOST_HINTS.has(relation);
    }
    if (isLink) this.link(href, 'link/@href');
  }

  guess(value: string, context: string, hop: Hop): void {
    if (looksLikeLink(value, this.links.page)) this.links.add(value, context, hop);
  }

  flashVariables(query: string, context: string): void {
    for (const pair of query.split('&')) {
      const [, value, surplus] = javaSplit(pair, '=');
      if (value !== undefined && surplus === undefined)
        this.guess(decodeForm(value) ?? value, context, Hop.Speculative);
    }
  }

  /** The files of an applet or object. The first one that does not fit its codebase ends the list. */
  resources(resources: readonly string[], codebase: string | undefined, context: string): void {
    const { page } = this.links;
    try {
      const folder = codebase === undefined ? undefined : Uri.resolve(page.uri, codebase);
      // Heritrix quirk: these values are unescaped a second time.
      for (const resource of resources.map(unescapeHtml)) {
        this.embed(folder === undefined ? resource : resolveInCodebase(folder, resource), context);
      }
    } catch (error) {
      if (!(error instanceof UriError)) throw error;
      page.visit.addNonFatalFailure(uriFailure(error));
    }
  }
}
