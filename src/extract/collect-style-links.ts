import { Hop, LinkContext } from '../crawl/index.js';
import { MAX_URI_LENGTH } from '../uri/index.js';
import type { LinkCollector } from './link-collector.js';
import { isQuote, isSpace, skipSpace } from './text/characters.js';
import { CodePoints } from './text/code-points.js';
import { Lookahead } from './text/lookahead.js';

const OPENER = /@import (?:url\()?|url\(/gi;
const IMPORT_LENGTH = '@import '.length;
const BEFORE_BARE_END = /[);]/g;
const DOUBLE_QUOTED_END = /"[\t-\r ]*[);]/g;
const SINGLE_QUOTED_END = /'[\t-\r ]*[);]/g;
const LINE_END = /[\n\r\x85\u2028\u2029]/g;
const ESCAPED = /\\([,'"()\t-\r ])/g;

/** Adds the links of CSS code. Like Heritrix, it knows nothing of comments or strings. */
export function collectStyleLinks(code: string, links: LinkCollector): void {
  let reader: AddressReader | undefined;
  for (let from = 0; ;) {
    OPENER.lastIndex = from;
    const opener = OPENER.exec(code);
    if (opener === null) return;
    reader ??= new AddressReader(code);
    const { index, 0: word } = opener;
    const address =
      reader.after(index + word.length) ??
      (word.length > IMPORT_LENGTH ? reader.after(index + IMPORT_LENGTH) : undefined);
    if (address === undefined) {
      from = index + 1;
      continue;
    }
    from = reader.resumeAt;
    links.found++;
    // Heritrix quirk: the semicolon of `&amp;` stays.
    links.add(address.replaceAll('&amp', '&').replace(ESCAPED, '$1'), LinkContext.Embed, Hop.Embed);
  }
}

/** Reads an address: one line at most, perhaps in quotes, up to a closing bracket or a semicolon. */
class AddressReader {
  /** Just past the last address's bracket or semicolon. */
  resumeAt = 0;
  private readonly bareEnd: Lookahead;
  private readonly doubleQuotedEnd: Lookahead;
  private readonly singleQuotedEnd: Lookahead;
  private readonly lineEnd: Lookahead;
  private readonly codePoints: CodePoints;
  private closer = -1;
  private spaceBeforeCloser = -1;

  constructor(private readonly code: string) {
    this.bareEnd = new Lookahead(code, BEFORE_BARE_END);
    this.doubleQuotedEnd = new Lookahead(code, DOUBLE_QUOTED_END);
    this.singleQuotedEnd = new Lookahead(code, SINGLE_QUOTED_END);
    this.lineEnd = new Lookahead(code, LINE_END);
    this.codePoints = new CodePoints(code);
  }

  after(opener: number): string | undefined {
    const start = skipSpace(this.code, opener, this.code.length);
    const address = isQuote(this.code.charCodeAt(start)) ? this.quoted(start) : this.bare(start);
    // Heritrix quirk: failing that, the space before the address counts as its first character.
    return address ?? (start > opener ? this.bare(start - 1) : undefined);
  }

  private quoted(quote: number): string | undefined {
    const { code } = this;
    if (isQuote(code.charCodeAt(quote + 1))) return undefined;
    const end = (code[quote] === '"' ? this.doubleQuotedEnd : this.singleQuotedEnd).from(quote + 2);
    if (end === Infinity || !this.fits(quote + 1, end)) return undefined;
    this.resumeAt = skipSpace(code, end + 1, code.length) + 1;
    return code.slice(quote + 1, end);
  }

  private bare(start: number): string | undefined {
    const closer = this.bareEnd.from(start + 1);
    if (closer === Infinity) return undefined;
    if (closer !== this.closer) {
      this.closer = this.spaceBeforeCloser = closer;
      while (isSpace(this.code.charCodeAt(this.spaceBeforeCloser - 1))) this.spaceBeforeCloser--;
    }
    const end = Math.max(start + 1, this.spaceBeforeCloser);
    if (!this.fits(start, end)) return undefined;
    this.resumeAt = closer + 1;
    return this.code.slice(start, end);
  }

  /** The first character is free of both rules. */
  private fits(start: number, end: number): boolean {
    return this.codePoints.atMost(MAX_URI_LENGTH + 1, start, end) && this.lineEnd.from(start + 1) >= end;
  }
}
