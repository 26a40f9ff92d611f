import type { Dice } from './dice.js';

const words = (text: string): string[] => text.split(/\s+/);

const ATOMS =
  words(String.raw`a a b B c é É k s 1 / - . . \. \/ \? \d \D \w \W \s \S \h \R \n \x41 \u00e9 \0101 \Qa.\E [ab] [^a] [a-c] [A-b]
  [^/] [\w.] [^\d] [a-z&&[^b]] [a[1]] []a] [\s\S] \p{L} \p{Lu} \P{Alpha} \p{Punct} \p{IsLatin} \p{XDigit} \p{javaLowerCase}`);
const ANCHORS = words(
  String.raw`^ $ \b \B \A \z \Z (?i) (?i) (?-i) (?s) (?m) (?iu) (?U) (?d) \1 (?<=a) (?<![a/]) (?<=ab|c)`,
);
const GROUPS = words('( ( (?: (?: (?i: (?> (?= (?!');
const QUANTIFIERS = words('* * + + ? ? {2} {1,} {0,2} *? +? ?? *+ ++ ?+ {1,2}?');
const LETTERS = [...'aaabbABckKsS11//..-? éÉ\n\r\u212a\u017f_'];

function pattern(dice: Dice, depth: number): string {
  const piece = (): string => {
    if (dice.oneIn(6)) return dice.pick(ANCHORS);
    const atom = depth > 0 && dice.oneIn(4) ? `${dice.pick(GROUPS)}${pattern(dice, depth - 1)})` : dice.pick(ATOMS);
    return dice.oneIn(2) ? atom + dice.pick(QUANTIFIERS) : atom;
  };
  return dice.some(3, piece) + (dice.oneIn(4) ? `|${dice.some(2, piece)}` : piece());
}

/** A regular expression in Java's syntax, and texts to try it on. */
export const generatePatternQuestion = (dice: Dice) => ({
  pattern: pattern(dice, 2),
  texts: Array.from({ length: 8 }, () => dice.some(6, () => dice.pick(LETTERS))),
});
