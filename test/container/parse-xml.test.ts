import { expect } from 'chai';
import fc from 'fast-check';
import { parseXml } from '../../src/container/xml/parse-xml.js';
import { fileLineOf, insertText } from '../../src/container/xml/text-lines.js';

/** As written, as read, and for each break that is read, how many lines of the file the piece has passed by then. */
const PIECES = [
  ...['a', ' ', '\t', '>', '/>', "'", '"', '한', '007'].map((text) => [text, text, []]),
  ['\n', '\n', [1]],
  ['&#10;', '\n', [0]],
  ['&#x00A;', '\n', [0]],
  ['&amp;#10;', '&#10;', []],
  ['&#x1F600;', '😀', []],
  ['<![CDATA[<&#10;\n\n]]>', '<&#10;\n\n', [1, 2]],
  ['<![CDATA[]]>', '', []],
  ['<!-- <a> &#10; & \n -->', '', []],
  ['<?pi a\n?>', '', []],
  ['<b\n>&#10;\n</b\n>', '', []],
];

const linesOf = (element) => element.text.split('\n').map((_, index) => fileLineOf(element, index));

describe('parseXml', () => {
  it('gives the text of an element, and the line of the file for each line of it', () => {
    const pieces = fc.array(fc.constantFrom(...PIECES), { maxLength: 10 });
    const holds = fc.property(fc.constantFrom('<e>', '<e\n>'), pieces, (start, parts) => {
      let xml = `<r>${start}`;
      const lines = [xml.split('\n').length];
      for (const [written, , breaks] of parts) {
        lines.push(...breaks.map((passed) => xml.split('\n').length + passed));
        xml += written;
      }
      const [element, last] = parseXml(`${xml}</e><last/></r>`, 'file').children;
      expect([element.text, linesOf(element)]).to.eql([parts.map(([, read]) => read).join(''), lines]);
      expect([element.origin.line, last.origin.line]).to.eql([1, xml.split('\n').length]);
    });
    fc.assert(holds, { seed: 1, numRuns: 1000 });
  });

  it('gives attributes with their namespaces, and without the bindings', () => {
    const root = parseXml('<!DOCTYPE r><r xmlns="urn:a" xmlns:p="urn:p" k="a\n\t&#10;&lt;" p:k="007"/>', 'file');
    expect(root.namespace).to.equal('urn:a');
    expect(root.attributes).to.eql([
      { name: 'k', local: 'k', namespace: '', value: 'a  \n<' },
      { name: 'p:k', local: 'k', namespace: 'urn:p', value: '007' },
    ]);
  });

  it('keeps the lines of a text around what is put into it', () => {
    const element = parseXml('<r>a\nb\nc<!--\n-->\nd</r>', 'file');
    insertText(element, 3, 'x\ny\nz', 2);
    expect([element.text, linesOf(element)]).to.eql(['a\nbx\ny\nz\nc\nd', [1, 2, 2, 2, 3, 5]]);
  });
});
