import { expect } from 'chai';
import fc from 'fast-check';
import { candidatesAmong, JavaPattern } from '../../src/java/index.js';
import { longestQuickText } from '../../src/java/regex/longest-quick-text.js';
import { PatternParser } from '../../src/java/regex/pattern-parser.js';
import recorded from './fixtures/patterns.json' with { type: 'json' };

const compileAll = (sources) => sources.map((source) => JavaPattern.compile(source));
const matching = (patterns, text) => patterns.filter((each) => each.matches(text)).map(({ source }) => source);

describe('candidatesAmong', () => {
  const traps = compileAll([
    '.*/calendar/.*',
    '(?i).*[?&]action=(edit|history).*',
    'https?://(www\\.)?a\\.org/.*sort=.*',
    '(?=.*print)(?!.*blue).*',
    '.*(/skins)+.*',
    '.*(/[^/]+)\\1\\1.*',
    '.*\\.(gif|png|)',
    '.*/calendar/.*',
    '\\w+',
  ]);

  for (const [text, places] of [
    ['mailto:me', [8]],
    ['http://a.org/', [5, 6, 8]],
    ['http://a.org/calendar/?sort=1', [0, 2, 5, 6, 7, 8]],
    ['http://b.org/?sort=1&action=view', [5, 6, 8]],
    ['x?ACTION=History', [1, 8]],
    ['/skins/print', [3, 4, 5, 8]],
  ]) {
    it(`keeps, in order, only the patterns whose literal parts are in ${text}`, () => {
      expect(candidatesAmong(traps, text).map(String)).to.deep.equal(places.map((place) => traps[place].source));
    });
  }

  it('keeps a pattern that matches a letter beyond ASCII in place of its own', () => {
    const patterns = [...traps, ...compileAll(['(?iu)kiss'])];
    expect(matching(candidatesAmong(patterns, '\u212a\u0130\u017fs'), '\u212a\u0130\u017fs')).to.deep.equal([
      '(?iu)kiss',
    ]);
  });

  it('loses none of the matches that Java recorded', () => {
    const patterns = compileAll(recorded.cases.map(({ pattern }) => pattern));
    for (const [place, { text, found }] of recorded.cases.entries()) {
      if (found.length > 0) expect(candidatesAmong(patterns, text).includes(patterns[place]), text).to.equal(true);
    }
  });

  it('loses no match of any list', () => {
    const { sequence } = fc.letrec((tie) => ({
      atom: fc.oneof(
        { maxDepth: 2 },
        { weight: 3, arbitrary: fc.constantFrom('a', 'b', 'A', 'ab', '.', '.*', '[aA]', '[ab]', 'é', '\\b', '$') },
        fc
          .tuple(fc.constantFrom('(', '(?i:', '(?>', '(?=', '(?!'), fc.array(tie('sequence'), { maxLength: 2 }))
          .map(([open, options]) => `${open}${options.join('|')})`),
      ),
      sequence: fc
        .array(fc.tuple(tie('atom'), fc.constantFrom('', '', '', '?', '+', '{0}', '{2}')), { maxLength: 3 })
        .map((pieces) => pieces.flat().join('')),
    }));
    const text = fc.string({ unit: fc.constantFrom(...'aabbABé '), maxLength: 6 });
    fc.assert(
      fc.property(fc.array(sequence, { minLength: 20, maxLength: 20 }), fc.array(text), (sources, texts) => {
        const patterns = compileAll(sources.flatMap((source) => [source, `.*(?:${source}).*`]));
        for (const each of texts) {
          expect(matching(candidatesAmong(patterns, each), each)).to.deep.equal(matching(patterns, each));
        }
      }),
      { seed: 17, numRuns: 200 },
    );
  });
});

describe('longestQuickText', () => {
  const longestFor = (source) => longestQuickText(new PatternParser(source).parse().root);

  it('spares the usual patterns a timer on the usual URIs', () => {
    expect(longestFor('https?://a\\.org/.*')).to.be.above(2083);
    expect(longestFor('.*cal\\.asp\\?date=.*')).to.equal(999);
    expect(longestFor('.*index\\.php.*action=edit.*')).to.equal(99);
  });

  it('trusts a pattern that can run away with short texts only', () => {
    for (const source of ['(a*)*b', '(a|a)+b', '(?:(?=a+)a?){40}b', '.*a.*a.*a.*a.*a.*b', '(.*)\\1*b']) {
      expect(longestFor(source), source).to.be.below(20);
    }
    expect(longestFor('(?:){2000000000}')).to.equal(-1);
  });
});
