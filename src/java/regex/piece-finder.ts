import { fold } from './case-folding.js';

const ASCII = 0x80;
const ROOT = 0;

/** Finds any number of pieces of lower-case ASCII in a text, in any case, in a time that does not follow their number. */
export class PieceFinder {
  /** A trie: from a node and a character to the next node. The last node of a piece is its id. */
  readonly #edges = new Map<number, number>();
  readonly #isEnd = [false];

  /** Returns the piece's id. */
  add(piece: string): number {
    let node = ROOT;
    for (let at = 0; at < piece.length; at++) {
      const edge = node * ASCII + piece.charCodeAt(at);
      node = this.#edges.get(edge) ?? this.#isEnd.push(false) - 1;
      this.#edges.set(edge, node);
    }
    this.#isEnd[node] = true;
    return node;
  }

  idsIn(text: string): Set<number> {
    const ids = new Set<number>();
    for (let start = 0; start < text.length; start++) {
      let node: number | undefined = ROOT;
      for (let at = start; at < text.length; at++) {
        const unit = fold(text.charCodeAt(at), 'ascii');
        node = unit < ASCII ? this.#edges.get(node * ASCII + unit) : undefined;
        if (node === undefined) break;
        if (this.#isEnd[node]) ids.add(node);
      }
    }
    return ids;
  }
}
