import { escapeXml, NOT_IN_XML } from '../../java/index.js';

/** Markup that is left as it is, or else a character that the vendor's files leave unescaped. */
const MARKUP_OR_STRAY =
  /<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->|<\?[^<>]*\?>|<\/?[\p{L}_][^\s<>/=&]*(?:\s+[^\s<>=]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*\/?>|&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);|[&<>]/gu;

const PIECE_LENGTH = 1 << 16;

/** The text without the vendor's faults. A piece ends with markup, since a cut in stray text would move its error's line. */
export function repairedPieces(faulty: string): string[] {
  const text = faulty.replace(NOT_IN_XML, '\ufffd');
  const pieces: string[] = [];
  let [parts, copied, cut] = [[] as string[], 0, 0];
  for (const { 0: found, index } of text.matchAll(MARKUP_OR_STRAY)) {
    const [mended, end] = [repaired(found), index + found.length];
    if (mended !== found) {
      parts.push(text.slice(copied, index), mended);
      copied = end;
    } else if (end - cut >= PIECE_LENGTH && found.startsWith('<')) {
      pieces.push(parts.join('') + text.slice(copied, end));
      [parts, copied, cut] = [[], end, end];
    }
  }
  return [...pieces, parts.join('') + text.slice(copied)];
}

function repaired(found: string): string {
  if (!found.startsWith('&#')) return found.length === 1 ? escapeXml(found) : found;
  const code = Number(found.slice(2, -1).replace('x', '0x'));
  return code > 0x10ffff || String.fromCodePoint(code).search(NOT_IN_XML) >= 0 ? '\ufffd' : found;
}
