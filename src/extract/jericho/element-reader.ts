import { Hop, META_ROBOTS } from '../../crawl/index.js';
import { collectStyleLinks } from '../collect-style-links.js';
import { CONTENT_CUT } from '../content-extractor.js';
import { PageLinks } from '../html/page-links.js';
import { saysNofollow, type PageRules } from '../html/tag-links.js';
import { noteMissingValue } from '../java-error.js';
import type { LinkCollector } from '../link-collector.js';
import { equalsIgnoringCase, javaSplit } from '../text/characters.js';
import { unescapeHtml } from '../text/unescape-html.js';
import { findElements, type PageElement } from './find-elements.js';
import { formQuery } from './form-query.js';

/** Heritrix quirk: of these, only the first that an element has is followed. */
const EMBEDDING = ['src', 'lowsrc', 'background', 'cite', 'longdesc', 'usemap', 'profile', 'datasrc'];
const MAX_CONTEXT_LENGTH = 2048;
/** Styles may nest, and each is read with all that it holds. */
const MAX_STYLE_CHARACTERS = 64 * 1024 * 1024;

/** Takes the links from the elements of one page, in the order of Heritrix's Jericho extractor. */
export class ElementReader {
  formsRead = 0;
  readonly #found: PageLinks;
  #styleCharacters = 0;

  constructor(
    private readonly rules: PageRules,
    private readonly links: LinkCollector,
  ) {
    this.#found = new PageLinks(links, rules.scripts);
  }

  /** Returns false if it had to give up. */
  read(page: string): boolean {
    const { visit } = this.links.page;
    const { elements, isCut } = findElements(page);
    if (isCut) visit.annotate(CONTENT_CUT);
    for (const [index, element] of elements.entries()) {
      if (element.name === 'meta') {
        if (this.#meta(element)) break;
      } else if (element.name === 'form') {
        this.#form(elements, index);
      } else if (!this.#attributes(element)) {
        noteMissingValue(visit, 'a param element has a value but no name');
        return false;
      } else if (element.name === 'script') {
        this.#found.script(element.content);
      } else if (element.name === 'style') {
        this.#styleCharacters += element.content.length;
        if (this.#styleCharacters > MAX_STYLE_CHARACTERS) visit.annotate(CONTENT_CUT);
        else collectStyleLinks(element.content, this.links);
      }
    }
    return true;
  }

  /** Returns true to stop. Heritrix quirk: `robots` and `refresh` must be in lower case. */
  #meta(element: PageElement): boolean {
    const content = element.get('content');
    if (content === undefined) return false;
    if (element.get('name') === 'robots') {
      this.links.page.visit.set(META_ROBOTS, content);
      if (this.rules.obeysMetaNofollow && /nofollow|none/i.test(content)) return true;
    }
    if (element.get('http-equiv') === 'refresh') {
      this.links.add(content.slice(content.indexOf('=') + 1), 'meta', Hop.Redirect);
    }
    return false;
  }

  #form(elements: readonly PageElement[], index: number): void {
    const form = elements[index]!;
    const { formActions } = this.rules;
    const isGet = equalsIgnoringCase(form.get('method') || 'get', 'get');
    if (formActions === 'none' || (formActions === 'get' && !isGet)) return;
    this.formsRead++;
    const action = form.get('action') ?? '';
    const query = formQuery(elements, index);
    const context = asContext(`form/@name=${form.get('name') ?? 'null'}`.toLowerCase());
    this.#found.link(action + (action.includes('?') ? query : query.replace('&', '?')), context);
  }

  /** Returns false for the one element that Heritrix trips over. */
  #attributes(element: PageElement): boolean {
    const { rules, links } = this;
    const found = this.#found;
    const { name } = element;
    const take = (attribute: string | undefined, use: (value: string, context: string) => void): void => {
      const value = attribute === undefined ? undefined : element.get(attribute);
      if (value !== undefined) use(value, `${name}/@${attribute}`);
    };
    const firstOf = (names: string[]): string | undefined => names.find((each) => element.has(each));

    take('href', (href, context) => {
      if (name === 'link') found.related(href, element.get('rel') ?? '');
      else if (!(name === 'a' && rules.obeysRelNofollow && saysNofollow(element.get('rel')))) found.link(href, context);
      if (name === 'base') links.page.visit.base ??= links.resolve(href);
    });
    if (rules.formActions !== 'none') take('action', (action, context) => found.link(action, context));
    for (const [attribute, code] of element.tag.attributes) if (attribute.startsWith('on') && code) found.script(code);
    const hop = name === 'frame' || name === 'iframe' ? rules.frameHop : Hop.Embed;
    take(firstOf(EMBEDDING), (address, context) => found.embed(address, context, hop));

    // Heritrix quirk: `srcset` serves as a codebase too.
    let codebase: string | undefined;
    for (const attribute of ['srcset', 'codebase']) {
      take(attribute, (value, context) => found.embed((codebase = unescapeHtml(value)), context));
    }
    let resources: string[] | undefined;
    const add = (more: string[]): void => void (resources = [...(resources ?? []), ...more]);
    take(firstOf(['classid', 'data']), (resource) => add([resource]));
    take('archive', (archives) => add(javaSplit(archives, /[\t-\r ]/)));
    take('code', (code) => add([name === 'applet' && !code.endsWith('.class') ? `${code}.class` : code]));

    if (name === 'param' && element.get('value') !== undefined && !element.has('name')) return false;
    take('value', (value, context) => {
      if (name === 'param' && equalsIgnoringCase(element.get('name'), 'flashvars'))
        found.flashVariables(value, context);
      else if (rules.guessesValues) found.guess(value, context, Hop.Link);
    });
    take('style', (code) => collectStyleLinks(code, links));
    take('flashvars', (query, context) => found.flashVariables(query, context));
    // Heritrix quirk: the context of a resource is the whole element.
    if (resources !== undefined) found.resources(resources, codebase, asContext(element.source));
    return true;
  }
}

/** A context is stored with each link, and is part of a line of the metadata record. */
function asContext(text: string): string {
  return text.slice(0, MAX_CONTEXT_LENGTH).replace(/[\n\r]/g, ' ');
}
