import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { TextFile } from '../../src/sources/index.js';

describe('TextFile', () => {
  let folder;
  before(() => (folder = mkdtempSync(join(tmpdir(), 'text-file-'))));
  after(() => rmSync(folder, { recursive: true }));

  async function read(content, writer = 'program') {
    writeFileSync(join(folder, 'list'), content);
    const file = new TextFile(join(folder, 'list'), writer);
    const lines = [];
    for await (const batch of file.batches()) lines.push(...batch);
    return { file, lines, texts: lines.map(({ text }) => text) };
  }

  it('reads what Windows saves', async () => {
    const text = '\ufeffé\r\n\r\n# note\r\n b \r\n';
    const littleEndian = Buffer.from(text, 'utf16le');
    for (const content of [text, littleEndian, Buffer.from(littleEndian).swap16(), gzipSync(littleEndian)]) {
      expect((await read(content)).lines).to.eql([
        { text: 'é', number: 1 },
        { text: 'b', number: 4 },
      ]);
    }
  });

  it('counts a line end once where it straddles two reads', async () => {
    const { lines } = await read(`${'a'.repeat(128 * 1024 - 1)}\r\nb\r\n`);
    expect(lines[1]).to.eql({ text: 'b', number: 2 });
  });

  it("keeps a last line without an end in a person's list, but not in a log", async () => {
    expect((await read('a\nb', 'person')).texts).to.eql(['a', 'b']);
    const { texts, file } = await read('a\nb');
    expect([texts, file.partialLine]).to.eql([['a'], { text: 'b', number: 2 }]);
  });

  it('gives only whole lines wherever gzip data is cut', async () => {
    const all = Array.from({ length: 12 }, (_, n) => `http://a.test/${n * 7919}/page`);
    const members = [all.slice(0, 6), all.slice(6)].map((part) => gzipSync(`${part.join('\n')}\n`));
    const packed = Buffer.concat(members);
    for (let length = 1; length <= packed.length; length++) {
      const { texts, file } = await read(packed.subarray(0, length), 'person');
      expect(texts, `cut at ${length}`).to.eql(all.slice(0, texts.length));
      if (length >= members[0].length) expect(texts.length).to.be.at.least(6);
      expect(file.isTorn).to.equal(length !== members[0].length && length !== packed.length);
    }
  });

  it('reads gzip data that is followed by zero bytes', async () => {
    expect((await read(Buffer.concat([gzipSync('a\n'), Buffer.alloc(50_000)]))).texts).to.eql(['a']);
  });

  it('names damaged gzip data and an endless line', async () => {
    const faultOf = (content) => read(content).catch((error) => error.message);
    expect(await faultOf(gzipSync('a\n').fill(1, 14, 18))).to.match(/list: the gzip data is damaged/);
    expect(await faultOf(`a\n${'b'.repeat(2 << 20)}`)).to.match(/list:2: the line is over 1 MiB/);
  });
});
