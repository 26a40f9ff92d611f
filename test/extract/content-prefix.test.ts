import { expect } from 'chai';
import { Recording, Spool } from '../../src/crawl/index.js';
import { contentPrefix } from '../../src/extract/text/content-prefix.js';
import { findCharset } from '../../src/java/index.js';

describe('contentPrefix', () => {
  for (const [name, wide] of [
    ['UTF-8', 'é'],
    ['UTF-8', '😀'],
    ['Shift_JIS', 'あ'],
    ['GB18030', '😀'],
    ['UTF-16LE', 'あ'],
  ]) {
    it(`gives whole characters of ${name}, however many are like ${wide}`, () => {
      const charset = findCharset(name);
      for (let count = 0; count < 700; count++) {
        const text = 'a'.repeat(1000 - count) + wide.repeat(1000);
        const recording = new Recording(Spool.of(charset.encode(text)));
        expect(contentPrefix(recording, 1000, charset), `${count}`).to.equal(text.slice(0, 1000));
      }
    });
  }
});
