import { type PackedPrefixes, SurtPrefixSet, type Uri } from '../../../uri/index.js';
import { factsOf } from '../../uri-facts.js';

const CACHED_SETS = 30;

let setsMade = 0;
/** Grows when any matcher of this thread changes. */
let epoch = 0;

/** A set of SURT prefixes that remembers its answer on each address. */
export class PrefixMatcher {
  readonly #bit = setsMade < CACHED_SETS ? 1 << setsMade++ : 0;
  #prefixes = new SurtPrefixSet();

  /** For reading. Changes go through `add`, `addAll` and `replace`. */
  get prefixes(): SurtPrefixSet {
    return this.#prefixes;
  }

  add(prefix: string): void {
    this.#prefixes.add(prefix);
    epoch++;
  }

  addAll(prefixes: PackedPrefixes): void {
    this.#prefixes.addAll(prefixes);
    epoch++;
  }

  replace(prefixes: SurtPrefixSet): void {
    this.#prefixes = prefixes;
    epoch++;
  }

  matches(uri: Uri): boolean {
    if (this.#prefixes.isEmpty) return false;
    if (uri.root !== undefined && this.matches(uri.root)) return true;
    const facts = factsOf(uri);
    if (facts.prefixEpoch !== epoch) {
      facts.prefixEpoch = epoch;
      facts.prefixSetsAsked = facts.prefixSetsMatched = 0;
    }
    if (facts.prefixSetsAsked & this.#bit) return (facts.prefixSetsMatched & this.#bit) !== 0;
    const matched = this.#prefixes.containsPrefixOf(uri.scopeSurt);
    facts.prefixSetsAsked |= this.#bit;
    if (matched) facts.prefixSetsMatched |= this.#bit;
    return matched;
  }
}
