import type { JavaPattern } from './java-pattern.js';
import { PieceFinder } from './piece-finder.js';

/** Fewer patterns are sooner tried than sifted. */
const FEWEST_TO_SIFT = 8;

const sieves = new WeakMap<readonly JavaPattern[], Sieve>();

/**
 * The patterns that may match the text, in their order. Lists of crawler traps run to thousands, and a URI holds the
 * literal parts of very few. The list must not change afterwards.
 */
export function candidatesAmong(patterns: readonly JavaPattern[], text: string): readonly JavaPattern[] {
  if (patterns.length < FEWEST_TO_SIFT) return patterns;
  let sieve = sieves.get(patterns);
  if (sieve === undefined) sieves.set(patterns, (sieve = new Sieve(patterns)));
  return sieve.placesFor(text).map((place) => patterns[place]!);
}

class Sieve {
  readonly #finder = new PieceFinder();
  /** By a pattern's place in the list: its requirements, as ids of pieces. */
  readonly #requirements: number[][][];
  /** The places of the patterns whose first requirement a piece meets. */
  readonly #placesByPiece = new Map<number, number[]>();
  readonly #withoutRequirements: number[] = [];

  constructor(patterns: readonly JavaPattern[]) {
    this.#requirements = patterns.map((pattern) =>
      pattern.requirements().map((pieces) => pieces.map((piece) => this.#finder.add(piece))),
    );
    for (const [place, [first]] of this.#requirements.entries()) {
      if (first === undefined) this.#withoutRequirements.push(place);
      for (const id of first ?? []) {
        if (!this.#placesByPiece.get(id)?.push(place)) this.#placesByPiece.set(id, [place]);
      }
    }
  }

  placesFor(text: string): readonly number[] {
    const found = this.#finder.idsIn(text);
    let places: Set<number> | undefined;
    for (const id of found) {
      for (const place of this.#placesByPiece.get(id) ?? []) {
        const meetsAll = this.#requirements[place]!.every((ids) => ids.some((each) => found.has(each)));
        if (meetsAll) (places ??= new Set(this.#withoutRequirements)).add(place);
      }
    }
    return places ? [...places].sort((a, b) => a - b) : this.#withoutRequirements;
  }
}
