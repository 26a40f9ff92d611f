import { Hop } from '../../crawl/index.js';
import { collectStyleLinks } from '../collect-style-links.js';
import { isLikelyUri } from '../guess/is-likely-uri.js';
import { repairGuess } from '../guess/repair-guess.js';
import type { LinkCollector } from '../link-collector.js';
import type { ScriptExtractor } from '../script-extractor.js';
import { equalsIgnoringCase, hasWordAt, javaSplit, LINE_END } from '../text/characters.js';
import { unescapeHtml } from '../text/unescape-html.js';
import { AttributeReader, type AttributeLimits } from './attribute-reader.js';
import { PLAIN_ANCHOR } from './common-tags.js';
import { Element } from './element.js';
import { isRemoteAnchor } from './is-remote-anchor.js';
import type { Attribute, Role } from './known-attributes.js';
import type { Markup } from './markup.js';
import { FORM_OFFSETS, META_ROBOTS } from './page-facts.js';
import { PageLinks } from './page-links.js';
import type { TagHandler } from './scan-tags.js';

/** The extractor's settings as they apply to one page. */
export interface PageRules {
  readonly limits: AttributeLimits;
  /** Absent if scripts are not searched. */
  readonly scripts: ScriptExtractor | undefined;
  readonly frameHop: Hop;
  readonly formActions: 'none' | 'get' | 'all';
  readonly guessesValues: boolean;
  readonly obeysRelNofollow: boolean;
  readonly obeysMetaNofollow: boolean;
  readonly readsScriptsAsTags: boolean;
}

const REMOTE_CONTEXT = "a[data-remote='true']/@href";
const NOFOLLOW = /(?<![\p{L}\p{Nd}_])nofollow(?![\p{L}\p{Nd}\p{Mn}_])/u;

/** A tag, and those of its values whose meaning depends on its other attributes. */
class Tag {
  href: string | undefined = undefined;
  hrefContext = '';
  rel: string | undefined = undefined;
  action: string | undefined = undefined;
  actionContext = '';
  method: string | undefined = undefined;
  name: string | undefined = undefined;
  value: string | undefined = undefined;
  valueContext = '';
  codebase: string | undefined = undefined;
  resources: string[] | undefined = undefined;

  constructor(
    readonly element: Element,
    readonly isRemote: boolean,
  ) {}
}

/** Takes the links from the tags of one page, in Heritrix's order. */
export class PageReader implements TagHandler {
  private readonly attributes: AttributeReader;
  private readonly found: PageLinks;

  constructor(
    private readonly markup: Markup,
    private readonly rules: PageRules,
    private readonly links: LinkCollector,
  ) {
    this.attributes = new AttributeReader(markup, rules.limits);
    this.found = new PageLinks(links, rules.scripts);
  }

  element(start: number, nameEnd: number, end: number): void {
    const { limits } = this.rules;
    const mayBePlain = nameEnd === start + 1 && end - start < Math.min(limits.value, limits.cutValue);
    PLAIN_ANCHOR.lastIndex = start;
    const href = mayBePlain ? PLAIN_ANCHOR.exec(this.markup.text)?.[1] : undefined;
    if (href === undefined) this.anyElement(start, nameEnd, end);
    else this.found.link(unescapeHtml(href), 'a/@href');
    if (nameEnd - start === 'form'.length && hasWordAt(this.markup.text, start, 'form')) this.noteForm(start - 1);
  }

  script(start: number, end: number, codeEnd: number): void {
    const nameEnd = start + 'script'.length;
    this.element(start, nameEnd, end);
    const { scripts, readsScriptsAsTags } = this.rules;
    if (scripts !== undefined) {
      const code = this.markup.decode(end, codeEnd);
      this.found.script(code);
      // Heritrix quirk: a script with attributes is searched twice, which shows in counts and in the log of errors.
      if (end > nameEnd && !scripts.passesOver?.(this.markup.decode(nameEnd, end))) this.found.script(code);
    }
    if (readsScriptsAsTags) this.anyElement(end, end, codeEnd, Element.named(this.markup.text.slice(start, nameEnd)));
  }

  style(start: number, end: number, codeEnd: number): void {
    // Heritrix quirk: the character after `style` is part of the name.
    this.anyElement(start, start, end, Element.named(this.markup.decode(start, end + 1).slice(0, 'style'.length + 1)));
    collectStyleLinks(this.markup.decode(end, codeEnd), this.links);
  }

  meta(start: number, end: number): boolean {
    const { attributes, links } = this;
    const values: Partial<Record<Role, string>> = {};
    for (attributes.open(start, end); attributes.next();) {
      const value = attributes.value();
      if (attributes.attribute !== undefined) values[attributes.attribute.role] = value;
    }
    const { name, httpEquiv, content } = values;
    if (content === undefined) return false;
    if (equalsIgnoringCase(name, 'robots')) {
      links.page.visit.set(META_ROBOTS, content);
      return this.rules.obeysMetaNofollow && /nofollow|none/i.test(content);
    }
    if (equalsIgnoringCase(httpEquiv, 'refresh')) {
      const equals = content.indexOf('=');
      if (equals >= 0) links.add(content.slice(equals + 1).replace(/["']/g, ''), 'meta', Hop.Redirect);
    } else if (isLikelyUri(repairGuess(content, links.page.uri))) {
      // Heritrix quirk: the repaired text is judged, but the original is followed.
      links.add(content, 'meta', Hop.Speculative);
    }
    return false;
  }

  private noteForm(offset: number): void {
    const { markup } = this;
    const { visit } = this.links.page;
    const noted = visit.get(FORM_OFFSETS);
    if (noted?.markup === markup) noted.offsets.push(offset);
    else visit.set(FORM_OFFSETS, { markup, offsets: [offset] });
  }

  private anyElement(start: number, nameEnd: number, end: number, given?: Element): void {
    const { attributes, markup } = this;
    let tag: Tag | undefined;
    for (attributes.open(start, end); attributes.next();) {
      if (attributes.skipIfCut()) continue;
      const { attribute } = attributes;
      if (attribute === undefined) {
        attributes.checkValue();
        continue;
      }
      if (tag === undefined) {
        const element = given ?? Element.named(markup.text.slice(start, nameEnd));
        tag = new Tag(element, element.name === 'a' && isRemoteAnchor(markup.decode(start, end)));
      }
      this.take(tag, attribute, attributes.value());
    }
    if (tag !== undefined) this.finish(tag);
  }

  private take(tag: Tag, attribute: Attribute, value: string): void {
    const { element } = tag;
    const { found } = this;
    switch (attribute.role) {
      case 'link':
        return this.takeLink(tag, value, tag.isRemote ? REMOTE_CONTEXT : element.contextOf(attribute));
      case 'embed': {
        const isFrame = element.lowerName === 'frame' || element.lowerName === 'iframe';
        return found.embed(value, element.contextOf(attribute), isFrame ? this.rules.frameHop : Hop.Embed);
      }
      case 'handler':
        return found.script(value);
      case 'style':
        return collectStyleLinks(value, this.links);
      case 'codebase':
        tag.codebase = value;
        return found.link(value, element.contextOf(attribute));
      case 'flashvars':
        // Heritrix quirk: an earlier `value` takes this context too.
        tag.valueContext = element.contextOf(attribute);
        return found.flashVariables(value, tag.valueContext);
      case 'resource':
        (tag.resources ??= []).push(value);
        return;
      case 'archive':
        tag.resources ??= [];
        for (const archive of javaSplit(value, /[\t-\r ]/)) tag.resources.push(archive);
        return;
      case 'code':
        (tag.resources ??= []).push(
          element.lowerName === 'applet' && !/\.class$/i.test(value) ? `${value}.class` : value,
        );
        return;
      case 'action':
        tag.action = value;
        tag.actionContext = element.contextOf(attribute);
        return;
      case 'value':
        tag.value = value;
        tag.valueContext = element.contextOf(attribute);
        return;
      case 'method':
      case 'name':
      case 'rel':
        tag[attribute.role] = value;
    }
  }

  private takeLink(tag: Tag, value: string, context: string): void {
    const name = tag.element.lowerName;
    if (tag.href === undefined && (name === 'a' || name === 'link')) {
      tag.href = value;
      tag.hrefContext = context;
    } else if (tag.isRemote) {
      this.found.embed(value, context);
    } else {
      this.found.link(value, context);
    }
    if (name === 'base') this.links.page.visit.base ??= this.links.resolve(value);
  }

  private finish(tag: Tag): void {
    const { found, rules } = this;
    const { element, href, rel, action, value } = tag;
    if (tag.resources !== undefined) found.resources(tag.resources, tag.codebase, element.name);
    if (href !== undefined) {
      if (element.lowerName === 'link') found.related(href, rel ?? '');
      else if (!(rules.obeysRelNofollow && saysNofollow(rel))) found.link(href, tag.hrefContext);
    }
    if (action !== undefined && rules.formActions !== 'none') {
      const isGet = equalsIgnoringCase(tag.method ?? 'get', 'get');
      if (isGet || rules.formActions === 'all') found.link(action, tag.actionContext);
    }
    if (value === undefined) return;
    if (element.lowerName === 'param' && equalsIgnoringCase(tag.name, 'flashvars')) {
      found.flashVariables(value, tag.valueContext);
    } else if (rules.guessesValues) {
      found.guess(value, tag.valueContext, Hop.Link);
    }
  }
}

export function saysNofollow(rel: string | undefined): boolean {
  return rel !== undefined && !LINE_END.test(rel) && NOFOLLOW.test(rel.toLowerCase());
}
