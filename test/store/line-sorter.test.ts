import { randomBytes } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import fc from 'fast-check';
import { LineSorter, writeSorted } from '../../src/store/index.js';
import { temporaryFolder } from '../support/contexts.js';

const byBytes = (a, b) => Buffer.compare(Buffer.from(a), Buffer.from(b));
const textOf = (lines) => lines.map((line) => `${line}\n`).join('');

async function filled(lines, options, folder = join(temporaryFolder(), 'sorting')) {
  const sorter = new LineSorter(folder, options);
  for (const line of lines) {
    sorter.add(line);
    await sorter.spill();
  }
  return sorter;
}

async function resultOf(sorter) {
  const chunks = [];
  for await (const chunk of sorter.sorted()) chunks.push(chunk.toString());
  return chunks.join('');
}

describe('LineSorter', () => {
  it('gives the greatest line of each key in the order of bytes, however often it has to merge', async () => {
    // The last two are in one order as UTF-8, and in the other as UTF-16.
    const text = fc.string({ unit: fc.constantFrom('a', 'b', '\r', 'é', '\uff5e', '\u{1f600}'), maxLength: 2 });
    const pairs = fc.array(fc.tuple(text, text), { maxLength: 60, size: 'max' });
    const sizes = fc.record({
      runBytes: fc.integer({ min: 1, max: 500 }),
      mostOpenRuns: fc.integer({ min: 2, max: 5 }),
    });
    const keyOf = (line) => line.split('\t')[0];
    await fc.assert(
      fc.asyncProperty(pairs, sizes, async (given, options) => {
        const lines = given.map((pair) => pair.join('\t'));
        const best = new Map(lines.toSorted(byBytes).map((line) => [keyOf(line), line]));
        expect(await resultOf(await filled(lines, { ...options, keyOf }))).to.equal(textOf([...best.values()]));
      }),
    );
  });

  it('merges runs that take many reads, with empty and very long lines', async () => {
    const lines = Array.from(
      { length: 20_000 },
      (_, at) => `é${randomBytes(at % 5000 ? 30 : 100_000).toString('hex')}`,
    );
    const sorter = await filled(['', ...lines, ...lines, ''], { runBytes: 500_000, mostOpenRuns: 4 });
    expect((await resultOf(sorter)) === textOf(['', ...lines.sort()])).to.equal(true);
  });

  it('fails if a run cannot be written or read, and leaves nothing behind', async () => {
    const [file, folder] = [join(temporaryFolder(), 'file'), join(temporaryFolder(), 'sorting')];
    writeFileSync(file, '');
    const unwritable = await filled(['a'], { runBytes: 1 }, join(file, 'sorting'));
    expect(await resultOf(unwritable).catch((error) => error.code)).to.equal('ENOTDIR');

    const sorter = await filled(['a', 'b'], { runBytes: 1 }, folder);
    truncateSync(join(folder, '0.gz'), 15);
    expect(await resultOf(sorter).catch((error) => error.message)).to.equal('unexpected end of file');
    await sorter.close();
    expect(existsSync(folder)).to.equal(false);
  });
});

describe('writeSorted', () => {
  it('writes each line once, and no other file', async () => {
    const folder = temporaryFolder();
    await writeSorted(['b', 'a', 'b'], join(folder, 'index'), join(folder, 'sorting'));
    expect(readFileSync(join(folder, 'index'), 'utf8')).to.equal('a\nb\n');
    expect(readdirSync(folder)).to.eql(['index']);
  });

  it('leaves no part of the file if it fails', async () => {
    const folder = temporaryFolder();
    mkdirSync(join(folder, 'index'));
    const failure = await writeSorted(['a'], join(folder, 'index'), join(folder, 'sorting')).catch((error) => error);
    expect([failure.syscall, readdirSync(folder)]).to.eql(['rename', ['index']]);
  });
});
