import { withoutSeparators } from '../output-folder.js';

export interface Spelling {
  maxLength: number;
  replacements: ReadonlyMap<string, string>;
  /** Stands for a dot at the start. */
  leadingDot?: string | undefined;
}

/** Part of a file name. It is shortened by whole pieces, so that an escape or a replacement is never cut in two. */
export class NamePart {
  length = 0;
  readonly #pieces: string[] = [];

  constructor(text: string, { maxLength, replacements, leadingDot }: Spelling) {
    for (let at = 0; at < text.length; at++) {
      let piece = (at === 0 && text[0] === '.' ? leadingDot : undefined) ?? replacements.get(text[at]!);
      if (piece === undefined) {
        piece = /^(?:%[\da-f]{2}|.)/isu.exec(text.slice(at, at + 3))![0];
        at += piece.length - 1;
      }
      piece = withoutSeparators(piece);
      if (this.length + piece.length > maxLength) break;
      this.append(piece);
    }
  }

  append(piece: string): void {
    this.#pieces.push(piece);
    this.length += piece.length;
  }

  prepend(piece: string): void {
    this.#pieces.unshift(piece);
    this.length += piece.length;
  }

  shortenTo(length: number): void {
    while (this.length > Math.max(0, length)) this.length -= this.#pieces.pop()!.length;
  }

  toString(): string {
    return this.#pieces.join('');
  }
}
