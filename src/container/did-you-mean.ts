const LONGEST_COMPARED = 200;

/** The candidate that `word` is most likely a slip for. */
export function closest(word: string, candidates: Iterable<string>): string | undefined {
  if (word.length > LONGEST_COMPARED) return undefined;
  const lower = word.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.min(4, Math.max(1, Math.floor(word.length / 3))) + 1;
  let containing: string | undefined;
  for (const candidate of candidates) {
    const other = candidate.toLowerCase();
    const distance = Math.abs(other.length - lower.length) < bestDistance ? editDistance(lower, other) : Infinity;
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
    if (Math.min(lower.length, other.length) >= 5 && (other.startsWith(lower) || lower.startsWith(other))) {
      containing ??= candidate;
    }
  }
  return best ?? containing;
}

export function didYouMean(word: string, candidates: Iterable<string>): string | undefined {
  const match = closest(word, candidates);
  return match === undefined ? undefined : `Did you mean ${match}?`;
}

/** Insertions, deletions, replacements and swaps of neighbours each count one. */
function editDistance(a: string, b: string): number {
  let older: number[] = [];
  let previous = Array.from({ length: b.length + 1 }, (_, j) => j);
  for (let i = 1; i <= a.length; i++) {
    const row = [i];
    for (let j = 1; j <= b.length; j++) {
      const swapped = i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1];
      const replaced = previous[j - 1]! + (a[i - 1] === b[j - 1] ? 0 : 1);
      row[j] = Math.min(previous[j]! + 1, row[j - 1]! + 1, replaced, swapped ? older[j - 2]! + 1 : Infinity);
    }
    [older, previous] = [previous, row];
  }
  return previous[b.length]!;
}
