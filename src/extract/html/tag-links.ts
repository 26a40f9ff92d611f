import { Hop, META_ROBOTS } from '../../crawl/index.js';
import { collectStyle } from '../collect-style.js';
import { looksLikeLink } from '../guess/looks-like-link.js';
import { repairGuess } from '../guess/repair-guess.js';
import type { LinkCollector } from '../link-collector.js';
import type { ScriptExtractor } from '../script-extractor.js';
import { equalsIgnoringCase, javaSplit, LINE_END } from '../text/characters.js';
import type { AttributeLimits } from './attribute-reader.js';
import type { Element } from './element.js';
import type { Attribute, Role } from './known-attributes.js';
import { PageLinks } from './page-links.js';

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
export class Tag {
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

/** What the attributes of a tag mean, whoever has read them. */
export class TagLinks {
  readonly found: PageLinks;

  constructor(
    private readonly rules: PageRules,
    private readonly links: LinkCollector,
  ) {
    this.found = new PageLinks(links, rules.scripts);
  }

  /** Returns true if the page forbids following its links. */
  meta(values: Partial<Record<Role, string>>): boolean {
    const { links } = this;
    const { name, httpEquiv, content } = values;
    if (content === undefined) return false;
    if (equalsIgnoringCase(name, 'robots')) {
      links.page.visit.set(META_ROBOTS, content);
      return this.rules.obeysMetaNofollow && /nofollow|none/i.test(content);
    }
    if (equalsIgnoringCase(httpEquiv, 'refresh')) {
      const equals = content.indexOf('=');
      if (equals >= 0) links.add(content.slice(equals + 1).replace(/["']/g, ''), 'meta', Hop.Redirect);
    } else if (looksLikeLink(repairGuess(content, links.page.uri), links.page)) {
      // Heritrix quirk: the repaired text is judged, but the original is followed.
      links.add(content, 'meta', Hop.Speculative);
    }
    return false;
  }

  take(tag: Tag, attribute: Attribute, value: string): void {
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
        return collectStyle(value, this.links);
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

  finish(tag: Tag): void {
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
