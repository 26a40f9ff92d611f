interface Wildcard {
  length: number;
  /** The literal text before the first star. */
  head: string;
  pieces: string[];
  anchored: boolean;
}

/** The Allow or the Disallow paths of one group of robots.txt. */
export class PathPatterns {
  readonly #prefixes: string[] = [];
  readonly #wildcards: Wildcard[] = [];
  #sorted = true;

  add(pattern: string): void {
    const dollar = pattern.endsWith('$');
    if (!dollar && !pattern.includes('*')) {
      this.#prefixes.push(pattern);
      this.#sorted = false;
      return;
    }
    const body = dollar ? pattern.slice(0, -1) : pattern;
    const [head = '', ...pieces] = body.split('*');
    const anchored = dollar && !body.endsWith('*');
    this.#wildcards.push({ length: pattern.length, head, pieces: pieces.filter(Boolean), anchored });
  }

  /** The length of the longest pattern that matches, or 0. */
  longestMatch(path: string): number {
    let longest = this.#prefixMatch(path);
    for (const wildcard of this.#wildcards) {
      if (wildcard.length > longest && matches(wildcard, path)) longest = wildcard.length;
    }
    return longest;
  }

  /** Heritrix quirk: only the prefix that sorts just before the path is tried, so `/a/b` hides `/a` from `/a/c`. */
  #prefixMatch(path: string): number {
    const prefixes = this.#prefixes;
    if (!this.#sorted) prefixes.sort();
    this.#sorted = true;
    let low = 0;
    for (let high = prefixes.length; low < high;) {
      const middle = (low + high) >>> 1;
      if (prefixes[middle]! <= path) low = middle + 1;
      else high = middle;
    }
    return low > 0 && path.startsWith(prefixes[low - 1]!) ? prefixes[low - 1]!.length : 0;
  }
}

/** Heritrix quirk: each piece takes its first place, so `/*.php$` misses `/a.php.php`. */
function matches({ head, pieces, anchored }: Wildcard, path: string): boolean {
  if (!path.startsWith(head)) return false;
  let end = head.length;
  for (const piece of pieces) {
    const start = path.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return !anchored || end === path.length;
}
