import { expect } from 'chai';
import fc from 'fast-check';
import { parseProperties, PropertiesError } from '../../src/java/index.js';
import recorded from './fixtures/properties.json' with { type: 'json' };

const entriesOf = (text) => parseProperties(text).map(({ key, value }) => [key, value]);

describe('parseProperties', () => {
  for (const { text, entries } of recorded.cases) {
    it(`reads ${JSON.stringify(text)} as Java does`, () => expect(entriesOf(text)).to.deep.equal(entries));
  }

  it('gives the line on which each entry starts', () => {
    expect(parseProperties('\n# note\r\na=1\\\r  2\nb=3').map(({ line }) => line)).to.deep.equal([3, 5]);
  });

  it('refuses a short \\u escape, with its line', () => {
    expect(() => parseProperties('a=1\ndir=c:\\users'))
      .to.throw(PropertiesError)
      .with.property('line', 2);
  });

  it('reads back any escaped entries, however they are laid out', () => {
    const escaped = (text) =>
      text.replace(/[^a-z]/g, (unit) => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`);
    const entries = fc.array(fc.tuple(fc.string({ unit: 'binary', minLength: 1 }), fc.string()));
    fc.assert(
      fc.property(
        entries,
        fc.constantFrom('=', ' : ', '\t', '=\\\n  '),
        fc.constantFrom('\n', '\r\n', '\r# note\r'),
        (pairs, separator, lineEnd) => {
          expect(entriesOf(pairs.map((pair) => pair.map(escaped).join(separator)).join(lineEnd))).to.deep.equal(pairs);
        },
      ),
      { seed: 17 },
    );
  });
});
