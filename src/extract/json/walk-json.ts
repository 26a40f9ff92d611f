/** `name` is that of the member, or undefined in an array and at the top. */
export interface JsonVisitor {
  open(name: string | undefined, isArray: boolean): void;
  close(): void;
  /** `text` is undefined for a number, a boolean or null. */
  value(name: string | undefined, text: string | undefined): void;
}

export class JsonError extends Error {
  constructor(readonly isCutShort: boolean) {
    super(isCutShort ? 'the JSON ends too soon' : 'malformed JSON');
  }
}

// These limits are those of Jackson, which Heritrix uses.
const MAX_DEPTH = 1000;
const MAX_DIGITS = 1000;
const MAX_NAME_LENGTH = 50_000;

const SPACE = /[\t\n\r ]*/y;
const LITERAL = /true|false|null|-?(?:0|[1-9]\d*)(?:\.\d+)?(?:[eE][-+]?\d+)?/y;

/**
 * Reads the first value of strict JSON, with its members in their order, repeated ones too. Returns where it ends.
 * @throws JsonError
 */
export function walkJson(text: string, visitor: JsonVisitor): number {
  let at = 0;
  const peek = (): string => {
    SPACE.lastIndex = at;
    SPACE.test(text);
    at = SPACE.lastIndex;
    if (at === text.length) throw new JsonError(true);
    return text[at]!;
  };
  const take = (character: string): boolean => peek() === character && ++at > 0;
  const readString = (): string => {
    if (peek() !== '"') throw new JsonError(false);
    const start = at++;
    while (at < text.length && text[at] !== '"') at += text[at] === '\\' ? 2 : 1;
    if (at >= text.length) throw new JsonError(true);
    try {
      return JSON.parse(text.slice(start, ++at)) as string;
    } catch {
      throw new JsonError(false);
    }
  };
  const readName = (): string => {
    const name = readString();
    if (name.length > MAX_NAME_LENGTH || !take(':')) throw new JsonError(false);
    return name;
  };
  const readValue = (name: string | undefined, depth: number): void => {
    const first = peek();
    if (first === '"') return visitor.value(name, readString());
    if (first !== '{' && first !== '[') {
      LITERAL.lastIndex = at;
      const literal = LITERAL.exec(text)?.[0];
      if (literal === undefined || literal.length > MAX_DIGITS) throw new JsonError(false);
      at += literal.length;
      return visitor.value(name, undefined);
    }
    if (depth === MAX_DEPTH) throw new JsonError(false);
    const isArray = first === '[';
    const closer = isArray ? ']' : '}';
    at++;
    visitor.open(name, isArray);
    if (!take(closer)) {
      do readValue(isArray ? undefined : readName(), depth + 1);
      while (take(','));
      if (!take(closer)) throw new JsonError(false);
    }
    visitor.close();
  };
  readValue(undefined, 0);
  return at;
}
