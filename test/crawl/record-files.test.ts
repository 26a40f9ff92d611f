import fs, { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { mock } from 'node:test';
import { expect } from 'chai';
import {
  discardFailedCompanion,
  discardRecordFiles,
  Recording,
  ScratchError,
  Spool,
  Visit,
  writeRecordFile,
} from '../../src/crawl/index.js';
import { temporaryFolder } from '../support/contexts.js';

describe("a visit's record files", () => {
  const MEGABYTE = Buffer.alloc(1 << 20);
  let folder, visit;
  const write = (name, pieces) => writeRecordFile(visit, join(folder, name), pieces).catch((error) => error);

  beforeEach(() => ([folder, visit] = [temporaryFolder(), new Visit()]));
  afterEach(() => mock.restoreAll());

  it('are whole though the system takes only a part of each write', async () => {
    const { writev } = fs;
    const short = mock.method(fs, 'writev', (file, pieces, at, done) =>
      writev(file, [Buffer.concat(pieces).subarray(0, 3)], at, (error, count) => done(error, count, pieces)),
    );
    const words = ['first ', 'second ', 'third'].map((word) => Buffer.from(word));
    expect([await write('a', words), short.mock.callCount()]).to.eql([18, 6]);
    expect(readFileSync(join(folder, 'a'), 'utf8')).to.equal('first second third');
  });

  it('fail if one vanishes while it is written', async () => {
    function* pieces() {
      yield* Array(5).fill(MEGABYTE);
      rmSync(join(folder, 'a'));
    }
    expect(await write('a', pieces())).to.be.instanceOf(ScratchError);
  });

  it('are all gone after a failure, and tell the room that they took', async () => {
    function* failing() {
      yield* Array(5).fill(MEGABYTE);
      throw new Error('unreadable');
    }
    await write('a', [MEGABYTE]);
    expect((await write('b', failing())).message).to.equal('unreadable');
    expect(readdirSync(folder)).to.eql(['a']);
    expect(await discardRecordFiles(visit)).to.equal(6 << 20);
    expect(readdirSync(folder)).to.eql([]);
  });

  it('count with a reply on disk, but not with one in memory', async () => {
    const spool = new Spool(1 << 20, () => join(folder, 'reply'));
    visit.recording = new Recording(spool);
    spool.append(MEGABYTE);
    expect(await discardRecordFiles(visit)).to.equal(0);
    spool.append(MEGABYTE);
    expect(await discardRecordFiles(visit)).to.equal(2 << 20);
    spool.discard();
  });

  it('include those of its companions, and count only the largest that failed', async () => {
    const companion = async (megabytes) => {
      const other = new Visit();
      await writeRecordFile(other, join(folder, `${megabytes}`), Array(megabytes).fill(MEGABYTE));
      return other;
    };
    visit.companions = [{ visit: await companion(1) }];
    for (const megabytes of [4, 2]) await discardFailedCompanion(visit, await companion(megabytes));
    expect([await discardRecordFiles(visit), readdirSync(folder)]).to.eql([5 << 20, []]);
  });
});
