import { JAVA_WHITESPACE } from '../java-string.js';
import { CharSet, LAST_CODE_POINT, type Range } from './char-set.js';

const POSIX = new Map(
  Object.entries({
    ASCII: '\0-\x7f',
    Alnum: 'a-zA-Z0-9',
    Alpha: 'a-zA-Z',
    Blank: ' \t',
    Cntrl: '\0-\x1f\x7f',
    Digit: '0-9',
    Graph: '!-~',
    Lower: 'a-z',
    Print: ' -~',
    Punct: '!-/:-@[-`{-~',
    Space: ' \t-\r',
    Upper: 'A-Z',
    XDigit: '0-9a-fA-F',
    L1: '\0-\xff',
    all: '\0-\u{10ffff}',
  }),
);

export const UNICODE_WORD = '\\p{Alphabetic}\\p{M}\\p{Nd}\\p{Pc}\\p{Join_Control}';
const GRAPHIC = '\\p{L}\\p{M}\\p{N}\\p{P}\\p{S}\\p{Cf}\\p{Co}';
const CASED = '\\p{Lowercase}\\p{Uppercase}\\p{Lt}';

/** The POSIX names under `(?U)` or after `Is`, in any case. */
const UNICODE_POSIX = new Map(
  Object.entries({
    alnum: '\\p{Alphabetic}\\p{Nd}',
    alpha: '\\p{Alphabetic}',
    blank: '\\p{Zs}\\t',
    cntrl: '\\p{Cc}',
    digit: '\\p{Nd}',
    graph: GRAPHIC,
    lower: '\\p{Lowercase}',
    print: `${GRAPHIC}\\p{Zs}`,
    punct: '\\p{P}',
    space: '\\p{White_Space}',
    upper: '\\p{Uppercase}',
    xdigit: '\\p{Nd}\\p{Hex_Digit}',
  }),
);

/** Further names after `Is`, in any case. */
const BINARY_PROPERTIES = new Map(
  Object.entries({
    alphabetic: '\\p{Alphabetic}',
    assigned: '\\p{Assigned}',
    control: '\\p{Cc}',
    hexdigit: '\\p{Nd}\\p{Hex_Digit}',
    ideographic: '\\p{Ideographic}',
    joincontrol: '\\p{Join_Control}',
    letter: '\\p{L}',
    lowercase: '\\p{Lowercase}',
    noncharactercodepoint: '\\p{Noncharacter_Code_Point}',
    punctuation: '\\p{P}',
    titlecase: '\\p{Lt}',
    uppercase: '\\p{Uppercase}',
    whitespace: '\\p{White_Space}',
    word: UNICODE_WORD,
  }),
);

const JAVA_PROPERTIES = new Map(
  Object.entries({
    LD: '\\p{L}\\p{Nd}',
    javaAlphabetic: '\\p{Alphabetic}',
    javaDefined: '\\p{Assigned}',
    javaDigit: '\\p{Nd}',
    javaIdeographic: '\\p{Ideographic}',
    javaISOControl: '\\p{Cc}',
    javaLetter: '\\p{L}',
    javaLetterOrDigit: '\\p{L}\\p{Nd}',
    javaLowerCase: '\\p{Lowercase}',
    javaMirrored: '\\p{Bidi_Mirrored}',
    javaSpaceChar: '\\p{Z}',
    javaTitleCase: '\\p{Lt}',
    javaUpperCase: '\\p{Uppercase}',
    javaWhitespace: JAVA_WHITESPACE,
  }),
);

/** JavaScript knows no Unicode blocks. These are the ones of widely written scripts. */
const BLOCKS = new Map<string, Range>(
  Object.entries({
    basiclatin: [0, 0x7f],
    latin1supplement: [0x80, 0xff],
    latinextendeda: [0x100, 0x17f],
    latinextendedb: [0x180, 0x24f],
    combiningdiacriticalmarks: [0x300, 0x36f],
    greek: [0x370, 0x3ff],
    cyrillic: [0x400, 0x4ff],
    hebrew: [0x590, 0x5ff],
    arabic: [0x600, 0x6ff],
    devanagari: [0x900, 0x97f],
    thai: [0xe00, 0xe7f],
    hanguljamo: [0x1100, 0x11ff],
    hiragana: [0x3040, 0x309f],
    katakana: [0x30a0, 0x30ff],
    hangulcompatibilityjamo: [0x3130, 0x318f],
    cjkunifiedideographs: [0x4e00, 0x9fff],
    hangulsyllables: [0xac00, 0xd7af],
  }),
);

const known = new Map<string, CharSet>();

/** The members of a JavaScript character class, by the engine's own Unicode tables. */
export function unicodeClass(members: string): CharSet {
  let set = known.get(members);
  if (!set) {
    const member = new RegExp(`[${members}]`, 'u');
    const ranges: Range[] = [];
    for (let codePoint = 0; codePoint <= LAST_CODE_POINT; codePoint++) {
      const first = codePoint;
      while (codePoint <= LAST_CODE_POINT && member.test(String.fromCodePoint(codePoint))) codePoint++;
      if (codePoint > first) ranges.push([first, codePoint - 1]);
    }
    known.set(members, (set = CharSet.of(ranges)));
  }
  return set;
}

/** The class of `\d`, `\s`, `\w`, `\h` or `\v`, or of their capitals. */
export function shorthandClass(letter: string, unicode: boolean): CharSet | undefined {
  switch (letter) {
    case 'd':
      return unicode ? unicodeClass('\\p{Nd}') : CharSet.listed('0-9');
    case 's':
      return unicode ? unicodeClass('\\p{White_Space}') : CharSet.listed(' \t-\r');
    case 'w':
      return unicode ? unicodeClass(UNICODE_WORD) : CharSet.listed('a-zA-Z0-9_');
    case 'h':
      return CharSet.listed(' \t\xa0\u1680\u180e\u2000-\u200a\u202f\u205f\u3000');
    case 'v':
      return CharSet.listed('\n-\r\x85\u2028\u2029');
    default:
      return /[DSWHV]/.test(letter) ? shorthandClass(letter.toLowerCase(), unicode)?.complement() : undefined;
  }
}

/** The class of `\p{name}`. */
export function namedClass(name: string, unicode: boolean, ignoreCase: boolean): CharSet | undefined {
  const [, key, value = ''] = /^(\w+)=(.*)$/.exec(name) ?? [];
  if (key !== undefined) {
    if (/^(sc|script)$/i.test(key)) return script(value);
    if (/^(blk|block)$/i.test(key)) return block(value);
    return /^(gc|general_category)$/i.test(key) ? category(value, ignoreCase) : undefined;
  }
  if (name.startsWith('In')) return block(name.slice(2));
  if (name.startsWith('Is')) {
    const rest = name.slice(2);
    const members =
      BINARY_PROPERTIES.get(rest.toLowerCase().replaceAll('_', '')) ?? UNICODE_POSIX.get(rest.toLowerCase());
    return property(members, ignoreCase) ?? category(rest, ignoreCase) ?? script(rest);
  }
  return (
    property(unicode ? UNICODE_POSIX.get(name.toLowerCase()) : undefined, ignoreCase) ?? category(name, ignoreCase)
  );
}

function property(members: string | undefined, ignoreCase: boolean): CharSet | undefined {
  if (members === undefined) return undefined;
  return unicodeClass(ignoreCase && /^\\p\{(Lowercase|Uppercase|Lt)\}$/.test(members) ? CASED : members);
}

function category(name: string, ignoreCase: boolean): CharSet | undefined {
  const posix = POSIX.get(ignoreCase && /^(Lower|Upper)$/.test(name) ? 'Alpha' : name);
  if (posix) return CharSet.listed(posix);
  if (/^(L[ultmoC]?|M[nec]?|N[dlo]?|Z[slp]?|C[cfosn]?|P[dsecoif]?|S[mcko]?)$/.test(name)) {
    return unicodeClass(`\\p{${ignoreCase && /^L[ult]$/.test(name) ? 'LC' : name}}`);
  }
  return property(JAVA_PROPERTIES.get(name), ignoreCase);
}

function script(name: string): CharSet | undefined {
  if (!/^\w+$/.test(name)) return undefined;
  const capitalized = name.toLowerCase().replace(/(?<=^|_)./g, (letter) => letter.toUpperCase());
  try {
    return unicodeClass(`\\p{Script=${capitalized}}`);
  } catch {
    return undefined;
  }
}

function block(name: string): CharSet | undefined {
  const range = BLOCKS.get(name.toLowerCase().replace(/[-_ ]/g, ''));
  return range && CharSet.of([range]);
}
