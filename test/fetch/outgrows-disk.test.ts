import fs, { writeFileSync } from 'node:fs';
import { syncBuiltinESMExports } from 'node:module';
import { join } from 'node:path';
import { mock } from 'node:test';
import { expect } from 'chai';
import { outgrowsDisk } from '../../src/fetch/http/outgrows-disk.js';
import { temporaryFolder } from '../support/contexts.js';

describe('a reply on a disk of 1,000 bytes with 600 free', () => {
  beforeEach(() => {
    mock.method(fs, 'statfsSync', () => ({ blocks: 100, bavail: 60, bsize: 10 }));
    syncBuiltinESMExports();
  });
  afterEach(() => {
    mock.restoreAll();
    syncBuiltinESMExports();
  });

  for (const [held, declared, isCut] of [
    [200, -1, false],
    [201, -1, true],
    [201, 499, false],
    [201, 500, true],
    [200, 500, false],
  ]) {
    it(`is ${isCut ? 'cut' : 'not cut'} at ${held} bytes if its declared length is ${declared}`, () => {
      const folder = temporaryFolder();
      writeFileSync(join(folder, 'reply'), Buffer.alloc(held));
      expect(outgrowsDisk(folder, declared)).to.equal(isCut);
    });
  }
});
