import type * as Parse5 from 'parse5';
import { Hop } from '../../crawl/index.js';
import { parse5 } from '../../libraries/index.js';
import { collectStyle } from '../collect-style.js';
import { Element } from '../html/element.js';
import { EVENT_HANDLER, knownAttribute, type Role } from '../html/known-attributes.js';
import { Markup } from '../html/markup.js';
import { noteForm } from '../html/page-facts.js';
import { PageReader } from '../html/page-reader.js';
import { splitSrcset } from '../html/split-srcset.js';
import { Tag, TagLinks, type PageRules } from '../html/tag-links.js';
import type { LinkCollector } from '../link-collector.js';

type TagToken = Parse5.Token.TagToken;

const DEEPEST_DOCUMENT = 4;
/** Added one by one, each word of a script would keep some 100 bytes. */
const WORDS_JOINED_AT_ONCE = 4096;
/** As template languages write one. */
const PLACEHOLDER = /[{}<>]|\[\[|#[=:]|^[$%]|%[A-Z_]{3,}%|\b__\w+__/;
const SRCSET = /^(data-(lazy-)?)?(image)?srcset$/;
const LOADED_RELATIONS = /(?:^|\s)(preload|manifest|apple-touch-icon\S*|mask-icon)(?:\s|$)/i;
const TEXT_MODES: Record<string, keyof typeof Parse5.TokenizerMode | undefined> = {
  script: 'SCRIPT_DATA',
  style: 'RAWTEXT',
  xmp: 'RAWTEXT',
  title: 'RCDATA',
  textarea: 'RCDATA',
};

/**
 * Takes the links of a page as a browser's tokenizer reads it. No tree is built, so nesting costs nothing, and the
 * fallbacks within `noscript`, `iframe` and `template` are read too.
 */
export function readParsedPage(html: string, rules: PageRules, links: LinkCollector): void {
  new ParsedPage(rules, links, 0).read(html);
  const markup = new Markup(html);
  for (const { index } of html.matchAll(/<form\s/gi)) noteForm(links.page.visit, markup, index);
}

class ParsedPage implements Parse5.TokenHandler {
  readonly #tags: TagLinks;
  readonly #tokenizer = new (parse5().Tokenizer)({}, this);
  /** The script or style whose text is being read. */
  #open: TagToken | undefined;
  #text = '';
  readonly #words: string[] = [];

  constructor(
    private readonly rules: PageRules,
    private readonly links: LinkCollector,
    private readonly depth: number,
    private readonly skipsPlaceholders = false,
  ) {
    this.#tags = new TagLinks(rules, links);
  }

  read(html: string): void {
    if (this.depth <= DEEPEST_DOCUMENT) this.#tokenizer.write(html, true);
  }

  onStartTag(token: TagToken): void {
    const { tagName } = token;
    if (this.skipsPlaceholders) token.attrs = token.attrs.filter(({ value }) => !PLACEHOLDER.test(value));
    if (tagName === 'meta') return this.#readMeta(token);
    if (token.attrs.length > 0) this.#readAttributes(token);
    const mode = Object.hasOwn(TEXT_MODES, tagName) ? TEXT_MODES[tagName] : undefined;
    // In XHTML and SVG such an element may close itself, and the rest of the page must not be taken for its text.
    if (mode === undefined || token.selfClosing) return;
    this.#tokenizer.state = parse5().TokenizerMode[mode];
    if (tagName === 'script' || tagName === 'style') [this.#open, this.#text] = [token, ''];
  }

  onEndTag(): void {
    const open = this.#open;
    if (open === undefined) return;
    this.#open = undefined;
    this.#joinWords();
    if (open.tagName === 'style') collectStyle(this.#text, this.links);
    else if (/template|html/i.test(valueOf(open, 'type'))) this.#readTemplate(this.#text);
    else this.#tags.found.script(this.#text);
    if (open.tagName === 'script' && this.rules.readsScriptsAsTags)
      new PageReader(new Markup(this.#text), this.rules, this.links).codeAsTag();
  }

  onCharacter({ chars }: Parse5.Token.CharacterToken): void {
    if (this.#open && this.#words.push(chars) === WORDS_JOINED_AT_ONCE) this.#joinWords();
  }

  onWhitespaceCharacter(token: Parse5.Token.CharacterToken): void {
    this.onCharacter(token);
  }

  /** Older browsers read a conditional comment as markup. */
  onComment({ data }: Parse5.Token.CommentToken): void {
    if (data.startsWith('[if')) this.#readInner(data);
  }

  onEof(): void {
    this.onEndTag();
  }

  onNullCharacter(): void {}

  onDoctype(): void {}

  #joinWords(): void {
    this.#text += this.#words.splice(0).join('');
  }

  #readInner(html: string, skipsPlaceholders = this.skipsPlaceholders): void {
    new ParsedPage(this.rules, this.links, this.depth + 1, skipsPlaceholders).read(html);
  }

  #readTemplate(text: string): void {
    const { fewerInventedUrls } = this.links.page.visit.improved;
    this.#readInner(text, fewerInventedUrls);
    // A template also has addresses in its code, and in attributes that only its scripts know.
    this.links.placeholder = fewerInventedUrls ? PLACEHOLDER : undefined;
    this.#tags.found.script(text);
    this.links.placeholder = undefined;
  }

  #readMeta({ attrs }: TagToken): void {
    const values: Partial<Record<Role, string>> = {};
    for (const { name, value } of attrs) {
      const role = knownAttribute(name, 0, name.length)?.role;
      if (role !== undefined) values[role] = value;
    }
    if (this.#tags.meta(values)) this.#tokenizer.pause();
  }

  #readAttributes(token: TagToken): void {
    const { tagName, attrs } = token;
    const tag = new Tag(Element.named(tagName), tagName === 'a' && valueOf(token, 'data-remote') === 'true');
    for (const { name, value } of attrs) {
      if (SRCSET.test(name)) for (const address of splitSrcset(value)) this.#addEmbed(address, `${tagName}/@${name}`);
      else if (name === 'srcdoc') this.#readInner(value);
      else if (name === 'poster' || isLoaded(token, name)) this.#addEmbed(value, `${tagName}/@${name}`);
      else if (name === 'xlink:href') this.#tags.found.link(value, `${tagName}/@${name}`);
      else {
        const attribute = name.startsWith('on') ? EVENT_HANDLER : knownAttribute(name, 0, name.length);
        if (attribute !== undefined) this.#tags.take(tag, attribute, value);
      }
    }
    this.#tags.finish(tag);
  }

  #addEmbed(address: string, context: string): void {
    if (this.links.add(address, context, Hop.Embed)) this.links.found++;
  }
}

const valueOf = ({ attrs }: TagToken, wanted: string): string => attrs.find(({ name }) => name === wanted)?.value ?? '';

/** Whether the attribute is an `href` that a browser loads with the page. */
function isLoaded(token: TagToken, name: string): boolean {
  if (name !== 'href' && name !== 'xlink:href') return false;
  return (
    /^(use|image|feimage|script)$/.test(token.tagName) ||
    (token.tagName === 'link' && LOADED_RELATIONS.test(valueOf(token, 'rel')))
  );
}
