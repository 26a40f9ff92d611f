import { constants } from 'node:os';
import { expect } from 'chai';
import { asScratchError, isOutOfSpace } from '../../src/crawl/index.js';

const failedWrite = (name, code = name) =>
  Object.assign(new Error(`${code}: write`), { code, errno: -constants.errno[name], syscall: 'write' });

describe('isOutOfSpace', () => {
  for (const [what, error, isFull] of [
    ['a full disk', failedWrite('ENOSPC'), true],
    ['a quota that Node cannot name', failedWrite('EDQUOT', 'UNKNOWN'), true],
    ["a quota in LevelDB's words", new Error('IO error: 000003.log: Disk quota exceeded'), true],
    [
      'a path that speaks of a full disk',
      Object.assign(failedWrite('ENAMETOOLONG'), { path: 'ENOSPC', message: "ENAMETOOLONG: open 'ENOSPC'" }),
      false,
    ],
    ['a broken disk', failedWrite('EIO'), false],
  ]) {
    it(`is ${isFull} for ${what}, also under a scratch file`, () => {
      expect([error, asScratchError(error)].map(isOutOfSpace)).to.eql([isFull, isFull]);
    });
  }
});
