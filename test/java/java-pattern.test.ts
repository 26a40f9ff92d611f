import { expect } from 'chai';
import fc from 'fast-check';
import { JavaPattern, JavaPatternError } from '../../src/java/index.js';
import recorded from './fixtures/patterns.json' with { type: 'json' };

const { compile } = JavaPattern;
const seeded = { seed: 17, numRuns: 400 };
const found = (pattern, text) =>
  [...pattern.matchAll(text)].map((match) => [match.index, ...match.map((group) => group ?? null)]);

describe('JavaPattern', () => {
  for (const { pattern: source, text, ...expected } of recorded.cases) {
    it(`answers as Java does for ${JSON.stringify(source)} on ${JSON.stringify(text)}`, () => {
      const pattern = compile(source);
      const answers = {
        matches: pattern.matches(text),
        lookingAt: pattern.lookingAt(text),
        found: found(pattern, text),
      };
      expect(answers).to.deep.equal(expected);
      expect(pattern.find(text)).to.equal(expected.found.length > 0);
    });
  }

  for (const [source, index, cause] of [
    ['*.pdf', 0, /Dangling/],
    ['a(b', 3, /Unclosed group/],
    ['a)', 1, /Unmatched/],
    ['[a', 2, /Unclosed character class/],
    ['[z-a]', 3, /range/],
    ['a{b}', 1, /repetition/],
    ['a\\y', 1, /escape sequence \\y/],
    ['\\X', 0, /unsupported/],
    ['\\p{Nope}', 7, /\{Nope\}/],
    ['[a&&]', 3, /not supported/],
    ['('.repeat(5000), 200, /too deeply/],
  ]) {
    it(`refuses ${source.slice(0, 10)}`, () => {
      const error = expect(() => compile(source)).to.throw(JavaPatternError, cause);
      error.with.property('index', index);
    });
  }

  it("replaces with Java's syntax", () => {
    expect(compile('(?<key>\\w)=(\\d)?').replaceAll('a=1&b=', '$2\\$${key}$11')).to.equal('1$aa1&$bb1');
    expect(compile('x*').replaceAll('ab', '-')).to.equal('-a-b-');
    expect(compile('(?>a+)(b)').replaceFirst('aab ab', '[$1]')).to.equal('[b] ab');
    expect(['ab', 'abc'].map((text) => compile('(?x)(a|ab) #').replaceWhole(text, '<$1>'))).to.eql(['<ab>', 'abc']);
  });

  it('refuses a bad replacement', () => {
    for (const replacement of ['$2', '$', '\\', '${name}']) {
      expect(() => compile('(a)').checkReplacement(replacement)).to.throw(JavaPatternError);
    }
  });

  it('gives groups for a match of the whole text', () => {
    expect([...compile('(a|ab)').execWhole('ab')]).to.deep.equal(['ab', 'ab']);
    expect({ ...compile('(a|ab)').exec('xab') }).to.include({ index: 1, end: 2 });
  });

  it('matches any quoted text as itself', () => {
    const texts = fc.string({ unit: 'binary' });
    fc.assert(
      fc.property(fc.oneof(texts, fc.string()), (text) => {
        fc.pre(!text.includes('\\E'));
        return compile(`\\Q${text}\\E`).matches(text);
      }),
      seeded,
    );
  });

  it('gives the same matches natively as by backtracking', () => {
    const atom = fc.constantFrom(
      'a',
      'b',
      '.',
      '[^a]',
      '\\b',
      '$',
      '(a|ab)',
      '(b+)',
      '(?>a+)',
      '(?=b)',
      '(?<!a)',
      '(?i:B)',
    );
    const piece = fc.tuple(atom, fc.constantFrom('', '', '*', '+?', '?', '*+', '{1,2}')).map((parts) => parts.join(''));
    const sources = fc.array(piece, { maxLength: 4 }).map((pieces) => pieces.join(''));
    fc.assert(
      fc.property(sources, fc.string({ unit: fc.constantFrom(...'ab \né😀') }), (source, text) => {
        // \G has no native form, and this use of it always holds.
        expect(found(compile(`${source}(?:\\G|)`), text)).to.deep.equal(found(compile(source), text));
      }),
      seeded,
    );
  });

  it('either runs or refuses any source', () => {
    const sources = fc.string({ unit: fc.constantFrom(...'[]^-&\\(){}?*+|,a12:<>=!QEx$.'), maxLength: 9 });
    fc.assert(
      fc.property(sources, (source) => {
        try {
          expect(compile(source).replaceAll('a1 😀\n', '$0')).to.equal('a1 😀\n');
        } catch (error) {
          if (!(error instanceof JavaPatternError)) throw error;
        }
      }),
      { ...seeded, numRuns: 2000 },
    );
  });
});
