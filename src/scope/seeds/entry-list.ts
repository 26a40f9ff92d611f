import { ConfigFile, type ReadSource } from '../../container/index.js';

const MAX_WARNINGS = 100;
const MAX_QUOTED_LENGTH = 200;
const INNER_SPACE = /[ \t\v\f]/;
const ZERO_WIDTH_SPACE = '\u200b';

function trimmed(line: string): string {
  const text = line.trim();
  if (!text.includes(ZERO_WIDTH_SPACE)) return text;
  const visible = text.replaceAll(ZERO_WIDTH_SPACE, ' ');
  return text.slice(visible.length - visible.trimStart().length, visible.trimEnd().length);
}

/** The one word on a line, without its comment. Undefined if there are more words. */
function entryOf(line: string): string | undefined {
  const space = line.search(INNER_SPACE);
  if (space < 0) return line;
  const word = line.slice(0, space);
  if (line.slice(space).trimStart().startsWith('#')) return word;
  // A `#` inside the word starts a comment only if more words follow.
  const hash = word.lastIndexOf('#');
  return hash > 0 ? word.slice(0, hash) : undefined;
}

/** Streams a list of seeds or prefixes: one entry a line, with blank lines and `#` comments. */
export class EntryList {
  #lineNumber = 0;
  #line = '';
  #warnings = 0;

  constructor(
    private readonly source: ReadSource,
    private readonly warn?: (message: string) => void,
  ) {}

  *[Symbol.iterator](): Generator<string> {
    const { source } = this;
    if (source instanceof ConfigFile && !source.isEmpty && !source.exists) {
      this.warn?.(`${source.describe()} does not exist, so it counts as empty`);
    }
    for (const line of source.lines()) {
      this.#lineNumber++;
      this.#line = trimmed(line);
      if (this.#line === '' || this.#line.startsWith('#')) continue;
      const entry = entryOf(this.#line);
      if (entry !== undefined) yield entry;
      else this.complain('is skipped: it holds a space. Write %20, or give each entry a line of its own');
    }
    const unnamed = this.#warnings - MAX_WARNINGS;
    if (unnamed > 0) this.warn?.(`${source.describe()}: ${unnamed} more lines have faults`);
  }

  /** Reports what is wrong with the current line. */
  complain(predicate: string): void {
    if (++this.#warnings > MAX_WARNINGS) return;
    const quoted = JSON.stringify(this.#line.slice(0, MAX_QUOTED_LENGTH));
    this.warn?.(`${this.source.describe()}, line ${this.#lineNumber}: ${quoted} ${predicate}`);
  }
}
