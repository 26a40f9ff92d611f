import { foldedRange } from './case-folding.js';
import { CharSet, LAST_CODE_POINT } from './char-set.js';
import { namedClass, shorthandClass } from './named-classes.js';
import type { PatternScanner } from './pattern-scanner.js';

const CONTROLS: Record<string, number> = { a: 7, e: 0x1b, f: 0xc, n: 0xa, r: 0xd, t: 9 };
export const MAX_NESTING = 200;

/** Reads a character class from after its `[`. */
export function readClass(scanner: PatternScanner, depth = 0): CharSet {
  if (depth > MAX_NESTING) scanner.fail('Character classes are nested too deeply');
  const negated = scanner.peekRaw() === '^' && scanner.take('^');
  let intersected: CharSet | undefined;
  let operand: CharSet | undefined;
  for (;;) {
    const character = scanner.next();
    if (character === '') scanner.fail('Unclosed character class');
    const closes = character === ']' && (operand ?? intersected) !== undefined;
    if (closes || (character === '&' && scanner.take('&'))) {
      // What Java makes of an empty side depends on how it stores the other.
      if (!closes && /[\]&]/.test(scanner.peek())) scanner.fail('&& with nothing after it is not supported');
      if (!closes && scanner.peek() === '^') scanner.fail('&&^ is not supported: write &&[^…] or &&\\^');
      intersected = operand && (intersected?.intersection(operand) ?? operand);
      operand = undefined;
      if (closes) return negated ? intersected!.complement() : intersected!;
    } else {
      if (character === '&' && intersected) scanner.fail('A bare & after && is not supported: write \\&');
      const members = character === '[' ? readClass(scanner, depth + 1) : readRange(scanner, character);
      operand = operand?.union(members) ?? members;
    }
  }
}

function readRange(scanner: PatternScanner, character: string): CharSet {
  const first = readMember(scanner, character, scanner.peekRaw(1) === '-');
  if (typeof first !== 'number') return first;
  if (scanner.peek() !== '-' || /[[\]]/.test(scanner.peekRaw(1))) return foldedRange(first, first, scanner.folding);
  scanner.next();
  const last = readMember(scanner, scanner.next(), true);
  if (typeof last !== 'number' || last < first) scanner.fail('Illegal character range');
  return foldedRange(first, last, scanner.folding);
}

function readMember(scanner: PatternScanner, character: string, inRange: boolean): CharSet | number {
  if (character !== '\\') return character.codePointAt(0) ?? -1;
  const letter = scanner.nextRaw();
  return inRange && letter === 'v' ? 0xb : readEscape(scanner, letter);
}

/** Reads an escape that stands for one character or for a class, from after its letter. */
export function readEscape(scanner: PatternScanner, letter: string): CharSet | number {
  switch (letter) {
    case '':
      return scanner.fail('The pattern ends in a backslash');
    case '0': {
      const digits = scanner.takeWhile(/[0-7]/, /[0-3]/.test(scanner.peek()) ? 3 : 2);
      return digits ? parseInt(digits, 8) : scanner.fail('Illegal octal escape sequence');
    }
    case 'c':
      return (scanner.next().codePointAt(0) ?? scanner.fail('Illegal control escape sequence')) ^ 0x40;
    case 'x':
      return scanner.take('{') ? readBracedHex(scanner) : readHex(scanner, 2);
    case 'u':
      return readUtf16(scanner);
    case 'p':
      return readProperty(scanner);
    case 'P':
      return readProperty(scanner).complement();
  }
  if (!/[a-zA-Z0-9]/.test(letter)) return letter.codePointAt(0)!;
  const meaning = CONTROLS[letter] ?? shorthandClass(letter, scanner.flags.has('U'));
  return meaning ?? scanner.fail(`Illegal or unsupported escape sequence \\${letter}`);
}

function readHex(scanner: PatternScanner, length: number): number {
  const digits = scanner.takeWhile(/[0-9a-fA-F]/, length);
  return digits.length === length ? parseInt(digits, 16) : scanner.fail(`Expected ${length} hexadecimal digits`);
}

function readBracedHex(scanner: PatternScanner): number {
  const codePoint = parseInt(scanner.takeWhile(/[0-9a-fA-F]/), 16);
  return scanner.take('}') && codePoint <= LAST_CODE_POINT ? codePoint : scanner.fail('Illegal \\x{…} escape sequence');
}

function readUtf16(scanner: PatternScanner): number {
  const unit = readHex(scanner, 4);
  const after = scanner.position;
  if (unit >> 10 === 0x36 && scanner.take('\\') && scanner.take('u')) {
    const pair = String.fromCharCode(unit, readHex(scanner, 4)).codePointAt(0)!;
    if (pair > 0xffff) return pair;
  }
  scanner.position = after;
  return unit;
}

function readProperty(scanner: PatternScanner): CharSet {
  const braced = scanner.take('{');
  let name = scanner.next();
  while (braced && !scanner.take('}')) name += scanner.nextRaw() || scanner.fail('Unclosed \\p{');
  const set = namedClass(name, scanner.flags.has('U'), scanner.flags.has('i'));
  return set ?? scanner.fail(`Unknown or unsupported character property {${name}}`);
}
