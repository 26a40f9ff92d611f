import { CharSet, type Range } from './char-set.js';
import { unicodeClass } from './named-classes.js';
import type { CaseFolding } from './syntax-tree.js';

const ASCII_LETTERS = [...Array(26).keys()].flatMap((n) => [0x41 + n, 0x61 + n]);
let casedLetters: { letter: number; upper: number; folded: number }[] | undefined;

/** Java maps one character to one character, so `ß` has no capital. */
function mapped(codePoint: number, method: 'toUpperCase' | 'toLowerCase'): number {
  const result = [...String.fromCodePoint(codePoint)[method]()];
  return result.length === 1 ? result[0]!.codePointAt(0)! : codePoint;
}

/** The character that stands for all cases of this one. */
export function fold(codePoint: number, folding: CaseFolding): number {
  if (folding === 'unicode')
    return codePoint === 0x130 ? 0x69 : mapped(mapped(codePoint, 'toUpperCase'), 'toLowerCase');
  return folding === 'ascii' && codePoint >= 0x41 && codePoint <= 0x5a ? codePoint + 0x20 : codePoint;
}

/** The characters from `first` to `last`, with their other cases. */
export function foldedRange(first: number, last: number, folding: CaseFolding): CharSet {
  const inRange = (codePoint: number) => codePoint >= first && codePoint <= last;
  let others: number[] = [];
  if (folding === 'ascii') others = ASCII_LETTERS.filter((letter) => inRange(letter ^ 0x20));
  if (folding === 'unicode') {
    casedLetters ??= unicodeClass('\\p{Changes_When_Casemapped}')
      .ranges.flatMap(([from, to]) => Array.from({ length: to - from + 1 }, (_, n) => from + n))
      .map((letter) => ({ letter, upper: mapped(letter, 'toUpperCase'), folded: fold(letter, folding) }));
    const single = first === last ? fold(first, folding) : -1;
    others = casedLetters
      .filter(({ upper, folded }) => inRange(upper) || inRange(folded) || folded === single)
      .map(({ letter }) => letter);
  }
  return CharSet.of([[first, last], ...others.map((letter): Range => [letter, letter])]);
}
