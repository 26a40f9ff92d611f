export interface Property {
  readonly key: string;
  readonly value: string;
  /** Where the entry starts, counted from 1. */
  readonly line: number;
}

export class PropertiesError extends Error {
  override readonly name = 'PropertiesError';
  readonly code = 'BAD_PROPERTIES';

  constructor(
    message: string,
    readonly line: number,
  ) {
    super(message);
  }
}

const CONTROLS: Record<string, string> = { t: '\t', n: '\n', r: '\r', f: '\f' };

/** Reads `java.util.Properties` text. Entries keep their order, and a repeated key is listed each time. */
export function parseProperties(text: string): Property[] {
  const properties: Property[] = [];
  const lines = text.split(/\r\n|\r|\n/);
  // Java ends the text, rather than the line, at a backslash followed by one last break character.
  if (/\\[\r\n]$/.test(text.slice(-2))) lines.pop();
  let entry = '';
  let line = 0;
  lines.forEach((physical, index) => {
    const part = physical.replace(/^[ \t\f]+/, '');
    if (entry === '') {
      if (part === '' || part[0] === '#' || part[0] === '!') return;
      line = index + 1;
    }
    const continues = endsInEscape(part);
    entry += continues ? part.slice(0, -1) : part;
    if (continues && index < lines.length - 1) return;
    properties.push(split(entry, line));
    entry = '';
  });
  return properties;
}

function endsInEscape(text: string): boolean {
  let backslashes = 0;
  while (text[text.length - 1 - backslashes] === '\\') backslashes++;
  return backslashes % 2 === 1;
}

function split(entry: string, line: number): Property {
  let keyEnd = 0;
  while (keyEnd < entry.length && !'=: \t\f'.includes(entry[keyEnd]!)) keyEnd += entry[keyEnd] === '\\' ? 2 : 1;
  const value = entry.slice(keyEnd).replace(/^[ \t\f]*[=:]?[ \t\f]*/, '');
  return { key: unescaped(entry.slice(0, keyEnd), line), value: unescaped(value, line), line };
}

function unescaped(text: string, line: number): string {
  return text.replace(/\\(u[0-9a-fA-F]{4}|[^])/g, (_, escape: string) => {
    if (escape === 'u') {
      throw new PropertiesError('\\u must be followed by four hexadecimal digits; write a backslash as \\\\', line);
    }
    return escape.length > 1 ? String.fromCharCode(parseInt(escape.slice(1), 16)) : (CONTROLS[escape] ?? escape);
  });
}
