import {
  hasWordAt,
  isQuote,
  isSpace,
  isUnicodeSpace,
  isWordCharacter,
  LINE_END,
  skipSpace,
} from '../text/characters.js';
import { unescapeHtml } from '../text/unescape-html.js';
import { EVENT_HANDLER, knownAttribute, type Attribute } from './known-attributes.js';
import { Markup } from './markup.js';

export interface AttributeLimits {
  readonly name: number;
  readonly value: number;
  /** A value that breaks off at this length is dropped. Heritrix quirk: only this one of the limits follows sheets. */
  readonly cutValue: number;
}

const EQUALS = 0x3d;
const HYPHEN = 0x2d;

/** Steps through the `name=value` pairs of one tag at a time. A name is whatever word stands before an equals sign. */
export class AttributeReader {
  /** The current attribute, if it is one that matters. */
  attribute: Attribute | undefined = undefined;
  private markup: Markup;
  private at = 0;
  private end = 0;
  private valueStart = 0;
  private valueEnd = 0;

  constructor(
    private readonly page: Markup,
    private readonly limits: AttributeLimits,
  ) {
    this.markup = page;
  }

  open(start: number, end: number): void {
    const { page, limits } = this;
    // Bytes will do for characters unless a limit may bite or the tag may end in a rare line break.
    const needsDecoding =
      page.charset !== undefined &&
      (end - start >= Math.min(limits.value, limits.cutValue) || page.text.charCodeAt(end - 1) > 0x7f);
    this.markup = needsDecoding ? new Markup(page.decode(start, end)) : page;
    this.at = needsDecoding ? 0 : start;
    this.end = needsDecoding ? this.markup.text.length : end;
  }

  next(): boolean {
    const { end, at: from } = this;
    const { text } = this.markup;
    for (let equals = from; equals < end; equals++) {
      if (text.charCodeAt(equals) !== EQUALS || !this.readName(text, from, equals)) continue;
      const start = skipSpace(text, equals + 1, end);
      if (start === end) return false;
      if (!this.readQuoted(text, start)) this.readBare(text, start);
      return true;
    }
    return false;
  }

  value(): string {
    return unescapeHtml(this.markup.decode(this.valueStart, this.valueEnd));
  }

  /** Heritrix unescapes every value, so a fatal reference counts even in one that holds no link. */
  checkValue(): void {
    if (this.markup.text.slice(this.valueStart, this.valueEnd).includes('&#')) this.value();
  }

  /** If the limit has cut the current value short, moves past the rest of it and returns true. */
  skipIfCut(): boolean {
    const { valueStart, valueEnd, end } = this;
    if (valueEnd - valueStart !== this.limits.cutValue || valueEnd >= end) return false;
    const { text } = this.markup;
    if (isQuote(text.charCodeAt(valueEnd)) || isUnicodeSpace(text[valueEnd]!)) return false;
    const quote = isQuote(text.charCodeAt(valueStart)) ? text[valueStart] : undefined;
    let at = valueEnd;
    while (at < end && (quote === undefined ? !isUnicodeSpace(text[at]!) : text[at] !== quote)) at++;
    this.at = at + 1;
    return true;
  }

  private readName(text: string, from: number, equals: number): boolean {
    let end = equals;
    while (end > from && isSpace(text.charCodeAt(end - 1))) end--;
    let start = end;
    let afterHyphens = from;
    for (; start > from; start--) {
      const code = text.charCodeAt(start - 1);
      if (code === HYPHEN) afterHyphens = Math.max(afterHyphens, start);
      else if (!isWordCharacter(code)) break;
    }
    if (start === end) return false;
    // Heritrix quirk: a name that is too long loses its first letters until what is left is acceptable.
    for (; ; start++) {
      const isHandler = start >= afterHyphens && hasWordAt(text, start, 'on');
      const attribute = isHandler ? EVENT_HANDLER : knownAttribute(text, start, end);
      if (end - start > this.limits.name && !attribute?.ofAnyLength) continue;
      this.attribute = attribute;
      return true;
    }
  }

  /** The end of the tag stands in for a missing quote. Returns false if the value is too long. */
  private readQuoted(text: string, opener: number): boolean {
    const quote = text.charCodeAt(opener);
    if (!isQuote(quote)) return false;
    const start = opener + 1;
    const { end } = this;
    let at = start;
    while (at < end && text.charCodeAt(at) !== quote) at++;
    const isClosed = at < end;
    if (!isClosed) at = beforeFinalLineEnd(text, end);
    const limit = this.limits.value;
    if (at - start > limit && at > advance(text, start, end, limit)) return false;
    this.at = isClosed ? at + 1 : at;
    this.valueStart = start;
    this.valueEnd = at;
    return true;
  }

  private readBare(text: string, start: number): void {
    const { end } = this;
    let at = start;
    for (let left = this.limits.value; left > 0 && at < end && !isSpace(text.charCodeAt(at)); left--) {
      at += widthAt(text, at);
    }
    this.valueStart = start;
    this.at = this.valueEnd = at;
  }
}

function widthAt(text: string, at: number): number {
  return text.codePointAt(at)! > 0xffff ? 2 : 1;
}

function advance(text: string, start: number, end: number, codePoints: number): number {
  let at = start;
  for (let left = codePoints; left > 0 && at < end; left--) at += widthAt(text, at);
  return at;
}

function beforeFinalLineEnd(text: string, end: number): number {
  if (text.endsWith('\r\n', end)) return end - 2;
  return LINE_END.test(text[end - 1]!) ? end - 1 : end;
}
