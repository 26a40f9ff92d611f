import { hasWordAt, isSpace, isWordCharacter } from '../text/characters.js';
import { Lookahead } from '../text/lookahead.js';
import { OPENING } from './common-tags.js';

/** `start` is just past the `<`, and `end` is at the `>` of the opening tag. */
export interface TagHandler {
  element(start: number, nameEnd: number, end: number): void;
  /** Returns true to stop the scan. */
  meta(start: number, end: number): boolean;
  /** `codeEnd` is at the `>` of the closing tag. */
  script(start: number, end: number, codeEnd: number): void;
  style(start: number, end: number, codeEnd: number): void;
}

const SCRIPT_END = /<\/script>/gi;
const STYLE_END = /<\/style>/gi;
const COMMENT_END = /-->/g;
const BANG = 0x21;
const LETTER_S = 0x73;

/**
 * Finds the tags that may have attributes, as Heritrix sees them: a tag ends at the first `>`, even inside quotes, and
 * a script, style or comment that is never closed hides nothing.
 */
export function scanTags(text: string, maxNameLength: number, handler: TagHandler): void {
  const scriptEnd = new Lookahead(text, SCRIPT_END);
  const styleEnd = new Lookahead(text, STYLE_END);
  const commentEnd = new Lookahead(text, COMMENT_END);
  const lastClose = text.lastIndexOf('>');
  let end = -1;
  for (let at = 0; ;) {
    OPENING.lastIndex = at;
    if (!OPENING.test(text)) return;
    const start = OPENING.lastIndex;
    if (start > lastClose) return;
    at = start;
    const first = text.charCodeAt(start);
    if (first === BANG) {
      const close = opensComment(text, start) ? commentEnd.from(start + '!--'.length) : Infinity;
      if (close !== Infinity) at = close + '-->'.length;
      continue;
    }
    if ((first | 0x20) === LETTER_S) {
      const isScript = hasWordAt(text, start, 'script');
      if (isScript || hasWordAt(text, start, 'style')) {
        if (end < start) end = text.indexOf('>', start);
        const close = (isScript ? scriptEnd : styleEnd).from(end);
        if (close !== Infinity) {
          at = text.indexOf('>', close);
          if (isScript) handler.script(start, end, at);
          else handler.style(start, end, at);
          continue;
        }
      }
    }
    let nameEnd = start;
    while (isWordCharacter(text.charCodeAt(nameEnd))) nameEnd++;
    if (nameEnd === start || !isSpace(text.charCodeAt(nameEnd))) continue;
    const isMeta = nameEnd - start === 'meta'.length && hasWordAt(text, start, 'meta');
    if (!isMeta && nameEnd - start > maxNameLength) continue;
    at = end = text.indexOf('>', nameEnd);
    if (!isMeta) handler.element(start, nameEnd, end);
    else if (handler.meta(start, end)) return;
  }
}

/** Conditional comments are read as markup. */
function opensComment(text: string, start: number): boolean {
  return text[start + 3] !== '>' && !hasWordAt(text, start + 3, '[if');
}
