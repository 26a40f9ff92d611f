import {
  fsyncSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  readSync,
  symlinkSync,
  writeFileSync,
} from 'node:fs';
import { expect } from 'chai';
import { makeWhole } from '../../src/store/index.js';
import { temporaryFolder } from '../support/contexts.js';

describe('a file that is made whole', () => {
  it('keeps its old content if the writing fails', () => {
    const folder = temporaryFolder();
    writeFileSync(`${folder}/file`, 'old');
    const fail = (draft) => {
      writeFileSync(draft, 'half');
      throw new Error('full');
    };
    expect(() => makeWhole(`${folder}/file`, fail)).to.throw('full');
    expect([readdirSync(folder), readFileSync(`${folder}/file`, 'utf8')]).to.eql([['file'], 'old']);
  });

  it('is named in an error that names no file, unless that is of reading', () => {
    const path = `${temporaryFolder()}/file`;
    expect(() => makeWhole(path, () => fsyncSync(2 ** 30))).to.throw(`EBADF: bad file descriptor, fsync '${path}'`);
    expect(() => makeWhole(path, () => readSync(2 ** 30, Buffer.alloc(1)))).to.throw(/descriptor, read$/);
  });

  it('is written through a link', () => {
    const folder = temporaryFolder();
    symlinkSync('target', `${folder}/link`);
    makeWhole(`${folder}/link`, (draft) => writeFileSync(draft, 'new'));
    expect([readlinkSync(`${folder}/link`), readFileSync(`${folder}/target`, 'utf8')]).to.eql(['target', 'new']);
  });

  it('is written through a chain of links, from a linked folder', () => {
    const folder = temporaryFolder();
    mkdirSync(`${folder}/real/inner`, { recursive: true });
    symlinkSync('real/inner', `${folder}/short`);
    symlinkSync('../second', `${folder}/short/first`);
    symlinkSync('target', `${folder}/real/second`);
    for (const text of ['new', 'newer']) {
      makeWhole(`${folder}/short/first`, (draft) => writeFileSync(draft, text));
      expect(readFileSync(`${folder}/real/target`, 'utf8')).to.equal(text);
    }
  });

  it('refuses links that go in a circle', () => {
    const folder = temporaryFolder();
    symlinkSync('link', `${folder}/link`);
    expect(() => makeWhole(`${folder}/link`, (draft) => writeFileSync(draft, 'new'))).to.throw('ELOOP');
  });
});
