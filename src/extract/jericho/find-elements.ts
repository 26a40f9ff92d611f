import { Lookahead } from '../text/lookahead.js';
import { decodeReferences } from './decode-references.js';
import { TagReader, type StartTag } from './tag-reader.js';

const MAX_ELEMENTS = 500_000;
const OPENING = /<(?:(!--|!\[cdata\[)|(\/?)([a-z][\p{L}\p{Nd}._:-]*)(?=[\t\n\f\r >]|\/>))/giu;
const VOID = /^(?:area|base|basefont|br|col|frame|hr|img|input|isindex|link|meta|param)$/;
/** The other elements of HTML 4. */
const CONTAINER = new RegExp(
  '^(?:a|abbr|acronym|address|applet|b|bdo|big|blockquote|body|button|caption|center|cite|code|colgroup|dd|del|dfn|' +
    'dir|div|dl|dt|em|fieldset|font|form|frameset|h[1-6]|head|html|i|iframe|ins|kbd|label|legend|li|map|menu|' +
    'noframes|noscript|object|ol|optgroup|option|p|pre|q|s|samp|script|select|small|span|strike|strong|style|sub|' +
    'sup|table|tbody|td|textarea|tfoot|th|thead|title|tr|tt|u|ul|var)$',
);
const NEVER_NESTED = /^(?:a|address|applet|button|caption|form|iframe|label|legend|optgroup|script|select|textarea)$/;
const MATTERS_BARE = /^(?:form|option|script|style)$/;

/** An element as Jericho sees it: a start tag, and the matching end tag if there is one. */
export class PageElement {
  contentEnd: number;
  end: number;

  constructor(
    private readonly page: string,
    readonly name: string,
    readonly start: number,
    readonly tag: StartTag,
  ) {
    this.contentEnd = this.end = tag.end;
  }

  get content(): string {
    return this.page.slice(this.tag.end, this.contentEnd);
  }

  get source(): string {
    return this.page.slice(this.start, this.end);
  }

  has(attribute: string): boolean {
    return this.tag.attributes.has(attribute);
  }

  get(attribute: string): string | undefined {
    const value = this.tag.attributes.get(attribute);
    return value && decodeReferences(value, true);
  }
}

/**
 * The elements that may hold links, in order. Heritrix quirk: only comments and CDATA sections hide a tag, so those in
 * scripts and attribute values are found too.
 */
export function findElements(page: string): { elements: PageElement[]; isCut: boolean } {
  const reader = new TagReader(page);
  const closers = { comment: new Lookahead(page, /-->/g), data: new Lookahead(page, /]]>/g) };
  const tagEnd = new Lookahead(page, />/g);
  const elements: PageElement[] = [];
  const open = new OpenElements();
  let hidden = { until: 0, isComment: false };
  for (const { 0: opening, 1: section, 2: slash, 3: spelling, index } of page.matchAll(OPENING)) {
    const after = index + opening.length;
    const isComment = section === '!--';
    if (index < hidden.until && !(isComment && hidden.isComment)) continue;
    if (section !== undefined) {
      const closer = (isComment ? closers.comment : closers.data).from(after);
      if (closer !== Infinity) hidden = { until: closer + '-->'.length, isComment };
      continue;
    }
    const name = spelling!.toLowerCase();
    if (tagEnd.from(after) === Infinity) break;
    if (slash) {
      open.close(name, index, tagEnd.from(after) + 1);
      continue;
    }
    const tag =
      page[after] === '>' ? { attributes: NO_ATTRIBUTES, end: after + 1 } : reader.read(index, !CONTAINER.test(name));
    if (reader.isSpent || elements.length === MAX_ELEMENTS) return { elements, isCut: true };
    if (tag === undefined) continue;
    const element = new PageElement(page, name, index, tag);
    if (tag.attributes.size > 0 || MATTERS_BARE.test(name)) elements.push(element);
    const isEmpty = VOID.test(name) || (page[tag.end - 2] === '/' && !CONTAINER.test(name));
    if (!isEmpty) open.add(element);
  }
  return { elements, isCut: false };
}

const NO_ATTRIBUTES = new Map<string, string>();

/** Pairs end tags with start tags by their names alone. */
class OpenElements {
  readonly #byName = new Map<string, PageElement[]>();
  #added = 0;

  add(element: PageElement): void {
    const { name, start } = element;
    if (name === 'option' || name === 'optgroup') this.close('option', start, start);
    if (this.#added++ > MAX_ELEMENTS) return;
    if (!this.#byName.get(name)?.push(element)) this.#byName.set(name, [element]);
  }

  close(name: string, contentEnd: number, end: number): void {
    if (name === 'select' || name === 'optgroup') this.close('option', contentEnd, contentEnd);
    const stack = this.#byName.get(name) ?? [];
    let inner = stack.at(-1);
    if (inner === undefined || contentEnd < inner.tag.end) return;
    Object.assign(stack.pop()!, { contentEnd, end });
    if (!NEVER_NESTED.test(name)) return;
    // Such an element ends where the next of its kind begins.
    for (let outer = stack.pop(); outer !== undefined; inner = outer, outer = stack.pop()) {
      outer.contentEnd = outer.end = Math.max(outer.tag.end, inner.start);
    }
  }
}
