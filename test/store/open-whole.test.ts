import { readdirSync, readFileSync, renameSync, statSync, truncateSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ClassicLevel } from 'classic-level';
import { DiskStore, verifyStore } from '../../src/store/index.js';
import { openWhole } from '../../src/store/open-whole.js';
import { temporaryFolder } from '../support/contexts.js';

const logsIn = (path) =>
  readdirSync(path)
    .filter((name) => name.endsWith('.log'))
    .sort()
    .map((name) => join(path, name));

describe('a store whose log LevelDB fails to read', () => {
  const { open } = ClassicLevel.prototype;
  afterEach(() => delete ClassicLevel.prototype.open);

  /** For LevelDB, a failed read is the end of the log. */
  function failNextReads(count, share) {
    ClassicLevel.prototype.open = function (options) {
      const [log] = options?.passive || count-- <= 0 ? [] : logsIn(this.location);
      if (log) truncateSync(log, Math.floor(statSync(log).size * share));
      return open.call(this, options);
    };
  }

  async function written() {
    const path = join(temporaryFolder(), 'store');
    const store = await DiskStore.open(path);
    await store.writeNow([['gone', 'old']]);
    await store.whileClosed(async () => {});
    await store.writeNow([['é', 'first']]);
    await store.writeNow([
      ['é', 'second'],
      ['empty', ''],
      ['gone', null],
    ]);
    return { path, store };
  }

  async function expectWhole(store, path) {
    const expectValues = (some) =>
      expect(['é', 'empty', 'gone'].map((key) => some.get(key))).to.eql(['second', '', undefined]);
    expectValues(store);
    await store.writeNow([['later', '']]);
    await store.close();
    const again = await DiskStore.open(path);
    expectValues(again);
    await again.close();
  }

  for (const share of [0, 0.6]) {
    it(`loses nothing at the start, with ${share} of it read`, async () => {
      const { path, store } = await written();
      await store.close();
      failNextReads(2, share);
      await expectWhole(await DiskStore.open(path), path);
    });

    it(`loses nothing after a checkpoint, with ${share} of it read`, async () => {
      const { path, store } = await written();
      await store.whileClosed(async () => failNextReads(1, share));
      await expectWhole(store, path);
    });
  }

  it('is refused while the fault lasts, and whole after it', async () => {
    const { path, store } = await written();
    await store.close();
    failNextReads(3, 0);
    expect(await DiskStore.open(path).catch((error) => error.message)).to.equal(`the log in ${path} cannot be read`);
    await expectWhole(await DiskStore.open(path), path);
  });

  async function writtenInTwoLogs() {
    const { path, store } = await written();
    const [log] = logsIn(path);
    const { size } = statSync(log);
    await store.writeNow([['other', '']]);
    await store.close();
    writeFileSync(join(path, '000099.log'), readFileSync(log).subarray(size));
    truncateSync(log, size);
    return path;
  }

  it('loses nothing if another log follows, so that the count is right all the same', async () => {
    const path = await writtenInTwoLogs();
    failNextReads(1, 0);
    await expectWhole(await DiskStore.open(path), path);
  });

  it('is whole if closing fails after the log is written again', async () => {
    const { path, store } = await written();
    await store.close();
    failNextReads(1, 0);
    const level = new ClassicLevel(path);
    level.close = () => ClassicLevel.prototype.close.call(level).then(() => Promise.reject(new Error('IO error')));
    const logs = { ...verifyStore(path), lossWouldShow: false };
    expect(await openWhole(level, logs).catch((error) => error.message)).to.contain('IO error');
    await expectWhole(await DiskStore.open(path), path);
  });

  it('is refused for good if writing the log again fails too', async () => {
    const path = await writtenInTwoLogs();
    failNextReads(1, 0);
    ClassicLevel.prototype.batch = () => ({ put() {}, del() {}, write: () => Promise.reject(new Error('IO error')) });
    expect(await DiskStore.open(path).catch((error) => error.message)).to.contain('IO error');
    delete ClassicLevel.prototype.batch;
    expect(await DiskStore.open(path).catch((error) => error.message)).to.contain('lacks changes that were committed');
  });

  it('keeps its tables if LevelDB fails to see that it exists', async () => {
    const { path, store } = await written();
    await store.close();
    const [logs, current] = [verifyStore(path), join(path, 'CURRENT')];
    renameSync(current, `${path}.current`);
    expect(await openWhole(new ClassicLevel(path), logs).catch((error) => error.code)).to.equal('ERR_STORE_IO');
    renameSync(`${path}.current`, current);
    await expectWhole(await DiskStore.open(path), path);
  });

  it('writes nothing again if its values show that all was read', async () => {
    const { path, store } = await written();
    await store.close();
    const [logs, level] = [verifyStore(path), new ClassicLevel(path)];
    expect(await openWhole(level, { ...logs, lossWouldShow: false })).to.equal(5);
    await level.close();
  });
});
