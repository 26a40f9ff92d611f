import { foldedRange } from './case-folding.js';
import { CharSet } from './char-set.js';
import { shorthandClass } from './named-classes.js';
import { PatternScanner } from './pattern-scanner.js';
import { MAX_NESTING, readClass, readEscape } from './read-class.js';
import { type Anchor, contains, type Node, type SyntaxTree } from './syntax-tree.js';

const NOTHING: Node = { kind: 'sequence', items: [] };
const LINE_BREAK: Node = {
  kind: 'choice',
  items: [
    { kind: 'sequence', items: ['\r', '\n'].map((character) => setNode(CharSet.listed(character))) },
    setNode(shorthandClass('v', false)!),
  ],
};

function setNode(set: CharSet): Node {
  return { kind: 'set', set };
}

function anchorNode(anchor: Anchor): Node {
  return { kind: 'anchor', anchor };
}

function isAlwaysEmpty(node: Node): boolean {
  if (node.kind === 'look') return !contains(node, ({ kind }) => kind === 'capture');
  return node.kind === 'anchor' || (node.kind === 'sequence' && node.items.every(isAlwaysEmpty));
}

/** Reads the syntax of Java 17's `java.util.regex.Pattern`. */
export class PatternParser {
  private readonly scanner: PatternScanner;
  private readonly groupNames = new Map<string, number>();
  private groupCount = 0;
  private depth = 0;

  constructor(source: string) {
    this.scanner = new PatternScanner(source);
  }

  parse(): SyntaxTree {
    const root = this.choice();
    if (this.scanner.take(')')) this.scanner.fail("Unmatched closing ')'");
    return { root, groupCount: this.groupCount, groupNames: this.groupNames };
  }

  private choice(): Node {
    const items = [this.sequence()];
    while (this.scanner.take('|')) items.push(this.sequence());
    return items.length === 1 ? items[0]! : { kind: 'choice', items };
  }

  private sequence(): Node {
    const items: Node[] = [];
    while (!['', '|', ')'].includes(this.scanner.peek())) {
      // Java lets a count stand where nothing precedes it, as the second one in a{2}{3} does.
      const atom = this.scanner.peek() === '{' ? NOTHING : this.atom();
      if (atom) items.push(this.quantified(atom));
    }
    return items.length === 1 ? items[0]! : { kind: 'sequence', items };
  }

  private atom(): Node | undefined {
    const { scanner } = this;
    const character = scanner.next();
    const unix = scanner.flags.has('d');
    switch (character) {
      case '(':
        return this.group();
      case '[':
        return setNode(readClass(scanner));
      case '\\':
        return this.escape(scanner.nextRaw());
      case '.':
        return setNode(CharSet.listed(scanner.flags.has('s') ? '' : unix ? '\n' : '\n\r\x85\u2028\u2029').complement());
      case '^':
        return anchorNode(!scanner.flags.has('m') ? 'textStart' : unix ? 'unixLineStart' : 'lineStart');
      case '$':
        return scanner.flags.has('m') ? anchorNode(unix ? 'unixLineEnd' : 'lineEnd') : this.escape('Z');
      case '*':
      case '+':
      case '?':
        return scanner.fail(`Dangling meta character '${character}'`);
      default:
        return this.literal(character.codePointAt(0)!);
    }
  }

  private literal(codePoint: number): Node {
    return setNode(foldedRange(codePoint, codePoint, this.scanner.folding));
  }

  private escape(letter: string): Node {
    const { scanner } = this;
    switch (letter) {
      case 'A':
        return anchorNode('textStart');
      case 'z':
        return anchorNode('textEnd');
      case 'Z':
        return anchorNode(scanner.flags.has('d') ? 'lastUnixLineEnd' : 'lastLineEnd');
      case 'G':
        return anchorNode('previousMatchEnd');
      case 'b':
        return anchorNode(scanner.flags.has('U') ? 'unicodeWordBoundary' : 'wordBoundary');
      case 'B':
        return { kind: 'look', behind: false, negated: true, body: this.escape('b') };
      case 'R':
        return LINE_BREAK;
      case 'k': {
        if (!scanner.take('<')) scanner.fail("\\k must be followed by '<'");
        const name = this.groupName();
        const group = this.groupNames.get(name) ?? scanner.fail(`No earlier group is named <${name}>`);
        return { kind: 'reference', group, folding: scanner.folding };
      }
    }
    if (/[1-9]/.test(letter)) {
      let digits = letter;
      while (/\d/.test(scanner.peek()) && Number(digits + scanner.peek()) <= this.groupCount) digits += scanner.next();
      return { kind: 'reference', group: Number(digits), folding: scanner.folding };
    }
    const meaning = readEscape(scanner, letter);
    return typeof meaning === 'number' ? this.literal(meaning) : setNode(meaning);
  }

  /** Returns nothing for a group such as `(?i)`, whose flags last to the end of the group around it. */
  private group(): Node | undefined {
    const { scanner } = this;
    const outerFlags = scanner.flags;
    const body = (): Node => {
      if (++this.depth > MAX_NESTING) scanner.fail('Groups are nested too deeply');
      const node = this.choice();
      if (scanner.next() !== ')') scanner.fail('Unclosed group');
      this.depth--;
      scanner.flags = outerFlags;
      return node;
    };
    if (!scanner.take('?')) return { kind: 'capture', group: ++this.groupCount, body: body() };
    if (scanner.take('>')) return { kind: 'atomic', body: body() };
    const behind = scanner.take('<');
    if (/[=!]/.test(scanner.peek())) {
      const look: Node = { kind: 'look', behind, negated: scanner.next() === '!', body: body() };
      if (behind && contains(look, ({ kind }) => kind === 'reference')) {
        scanner.fail('A look-behind group must have an obvious maximum length');
      }
      return look;
    }
    if (behind) {
      const name = this.groupName();
      if (this.groupNames.has(name)) scanner.fail(`Two groups are named <${name}>`);
      this.groupNames.set(name, ++this.groupCount);
      return { kind: 'capture', group: this.groupCount, body: body() };
    }
    this.readFlags(true);
    if (scanner.take('-')) this.readFlags(false);
    if (scanner.take(')')) return undefined;
    return scanner.next() === ':' ? body() : scanner.fail('Unknown or unsupported inline modifier');
  }

  private readFlags(on: boolean): void {
    while (/[idmsuxU]/.test(this.scanner.peek())) {
      const flags = new Set(this.scanner.flags);
      for (const flag of this.scanner.next().replace('U', 'Uu')) flags[on ? 'add' : 'delete'](flag);
      this.scanner.flags = flags;
    }
  }

  private groupName(): string {
    const name = this.scanner.takeWhile(/[a-zA-Z0-9]/);
    if (/^[a-zA-Z]/.test(name) && this.scanner.take('>')) return name;
    return this.scanner.fail("A group's name must be a letter, then letters or digits, then '>'");
  }

  private quantified(atom: Node): Node {
    const { scanner } = this;
    if (!/[?*+{]/.test(scanner.peek())) return atom;
    const mark = scanner.next();
    const [min, max] = mark === '{' ? this.counts() : [mark === '+' ? 1 : 0, mark === '?' ? 1 : Infinity];
    const lazy = scanner.take('?');
    const possessive = !lazy && scanner.take('+');
    // A Java quirk: a group that can only be empty stays unset under `*`.
    if (min === 0 && max > 1 && !possessive && atom.kind === 'capture' && isAlwaysEmpty(atom.body)) {
      return { kind: 'repeat', min, max: 0, lazy, body: atom };
    }
    // Java never goes back into a finished round of these.
    const body: Node =
      atom === LINE_BREAK || (possessive && atom.kind !== 'set') ? { kind: 'atomic', body: atom } : atom;
    const repeat: Node = { kind: 'repeat', min, max, lazy, body };
    return possessive ? { kind: 'atomic', body: repeat } : repeat;
  }

  private counts(): [number, number] {
    const { scanner } = this;
    if (!/\d/.test(scanner.peekRaw())) scanner.fail('Illegal repetition: write a literal brace as \\{');
    const min = Number(scanner.takeWhile(/\d/));
    const max = scanner.take(',') ? Number(scanner.takeWhile(/\d/) || Infinity) : min;
    if (scanner.next() !== '}') scanner.fail('Unclosed repetition count');
    if (max < min || (max === Infinity ? min : max) >= 2 ** 31) scanner.fail('Illegal repetition range');
    return [min, max];
  }
}
