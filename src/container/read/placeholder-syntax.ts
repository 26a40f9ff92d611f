export interface PlaceholderSyntax {
  readonly prefix: string;
  readonly suffix: string;
  /** Between a name and its default. */
  readonly separator: string;
  /** Leaves a placeholder that has no value as it stands. */
  readonly lenient: boolean;
}

/** Plain text, or what stands between a placeholder's prefix and suffix. */
export type Part = string | { readonly body: string };

export const STANDARD_SYNTAX: PlaceholderSyntax = { prefix: '${', suffix: '}', separator: ':', lenient: false };
const OPENING: Record<string, string> = { '}': '{', ']': '[', ')': '(' };
const ESCAPE = '\\';

/** A prefix that is escaped or never closed is text, and may have placeholders after it. */
export function partsOf(text: string, syntax: PlaceholderSyntax): Part[] {
  const { prefix, suffix } = syntax;
  const parts: Part[] = [];
  let plain = '';
  let at = 0;
  for (const [opened, closed] of bracketsIn(text, syntax)) {
    const start = opened - prefix.length;
    if (start < at || !text.startsWith(prefix, start)) continue;
    if (text[start - 1] === ESCAPE) {
      plain += text.slice(at, start - 1);
      at = start;
    } else {
      parts.push(plain + text.slice(at, start), { body: text.slice(opened, closed) });
      plain = '';
      at = closed + suffix.length;
    }
  }
  return [...parts, plain + text.slice(at)];
}

/** Where the content of each closed pair of brackets starts and ends, in the order of the starts. */
function bracketsIn(text: string, { prefix, suffix }: PlaceholderSyntax): [number, number][] {
  const opening = OPENING[suffix] === prefix.at(-1) ? prefix.at(-1)! : prefix;
  const pairs: [number, number][] = [];
  const open: number[] = [];
  for (let at = 0; at < text.length;) {
    if (open.length > 0 && text.startsWith(suffix, at)) {
      pairs.push([open.pop()!, at]);
      // Where both marks are alike, as in @name@, an escape decides which of them open.
      if (opening !== suffix) at += suffix.length;
    } else if (text.startsWith(opening, at)) open.push((at += opening.length));
    else at++;
  }
  return pairs.sort(([a], [b]) => a - b);
}

/** The default starts after the first separator that is neither escaped nor in an inner placeholder. */
export function splitAtDefault(parts: Part[], separator: string): { nameParts: Part[]; fallback?: Part[] } {
  if (separator === '') return { nameParts: parts };
  const nameParts: Part[] = [];
  for (const [index, part] of parts.entries()) {
    if (typeof part !== 'string') {
      nameParts.push(part);
      continue;
    }
    let split = part.indexOf(separator);
    while (part[split - 1] === ESCAPE) split = part.indexOf(separator, split + separator.length);
    nameParts.push((split < 0 ? part : part.slice(0, split)).replaceAll(ESCAPE + separator, () => separator));
    if (split >= 0) return { nameParts, fallback: [part.slice(split + separator.length), ...parts.slice(index + 1)] };
  }
  return { nameParts };
}
