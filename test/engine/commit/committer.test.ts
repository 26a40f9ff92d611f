import { existsSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CommittedFile } from '../../../src/engine/commit/committed-file.js';
import { Committer } from '../../../src/engine/commit/committer.js';
import { readManifest, recover, storedPath } from '../../../src/engine/commit/manifest.js';
import { RotatingFile } from '../../../src/engine/commit/rotating-file.js';
import { DiskStore } from '../../../src/store/index.js';
import { temporaryFolder } from '../../support/contexts.js';

describe('the committer', () => {
  /** `crashIn` cuts the next commit off at a method of a store, then recovers as the next process would. */
  async function begin() {
    const folder = temporaryFolder();
    const path = (name) => join(folder, name);
    const stores = { launch: await DiskStore.open(path('launch')), history: await DiskStore.open(path('history')) };
    const listener = { committed() {} };
    const failure = new Promise((resolve) => (listener.failed = (error) => resolve(error.message)));
    const committer = new Committer(stores.launch, folder, [], listener);
    const history = committer.addLasting(folder, stores.history).store;
    const crashIn = async (store, method) => {
      stores[store][method] = () => Promise.reject(new Error('cut off'));
      const answers = [];
      const ask = () => void committer.commit().then(() => answers.push('durable'));
      ask();
      expect(await failure).to.equal('cut off');
      await committer.abandon();
      ask();
      for (const name of Object.keys(stores))
        stores[name] = await stores[name].close().then(() => DiskStore.open(path(name)));
      // A crash during recovery makes it run twice.
      for (let round = 0; round < 2; round++)
        await recover(readManifest(stores.launch), folder, async () => stores.history);
      const values = Object.values(stores).map((each) => each.get('key'));
      for (const each of Object.values(stores)) await each.close();
      expect(answers).to.eql([]);
      return values;
    };
    const warc = committer.open(path('a.open'));
    const change = (text) => {
      warc.append(text);
      for (const store of [committer.state.store, history]) store.put('key', text);
    };
    change('one');
    await committer.commit();
    change('two');
    warc.close(path('a'));
    committer.open(path('b.open')).append('three');
    return { path, crashIn };
  }

  it('leaves nothing of a commit whose batch was not written', async () => {
    const { path, crashIn } = await begin();
    expect(await crashIn('launch', 'flush')).to.eql(['one', 'one']);
    expect(readFileSync(path('a.open'), 'utf8')).to.equal('one');
    expect([existsSync(path('a')), existsSync(path('b.open'))]).to.eql([false, false]);
  });

  it('writes no byte to a file that recovery would not know of', async () => {
    const { path, crashIn } = await begin();
    expect(await crashIn('launch', 'writeNow')).to.eql(['one', 'one']);
    expect(existsSync(path('b.open'))).to.equal(false);
  });

  it('completes a commit whose batch was written, with its history and its renames', async () => {
    const { path, crashIn } = await begin();
    expect(await crashIn('history', 'flush')).to.eql(['two', 'two']);
    expect(['a', 'b.open'].map((name) => readFileSync(path(name), 'utf8'))).to.eql(['onetwo', 'three']);
  });

  it('gives all who name a path the same file, and counts it as taken before any commit', async () => {
    const folder = temporaryFolder();
    const [store, path] = [await DiskStore.open(join(folder, 'launch')), join(folder, 'a')];
    const committer = new Committer(store, folder, [], { committed() {} });
    expect(committer.isTaken(path)).to.equal(false);
    committer.open(path).append('one');
    committer.open(path).close();
    committer.open(path).append('two');
    expect(committer.isTaken(path)).to.equal(true);
    expect(() => committer.open(path, { gzip: true })).to.throw('Two beans would write to');
    const rotated = committer.rotate('cp00001', async () => {});
    committer.open(`${path}.log`, { isLog: true }).append('opened meanwhile');
    await rotated;
    await committer.finish();
    expect([path, `${path}.log`].map((each) => readFileSync(each, 'utf8'))).to.eql(['onetwo', 'opened meanwhile']);
    await store.close();
  });

  it('remembers an open file of the interrupted launch through a commit that comes before its writer starts', async () => {
    const folder = temporaryFolder();
    const [store, path] = [await DiskStore.open(join(folder, 'launch')), join(folder, 'a.open')];
    const listener = { failed: (error) => expect.fail(error.message), committed() {} };
    const first = new Committer(store, folder, [], listener);
    first.open(path).append('one');
    await first.commit();
    await first.abandon();

    const second = new Committer(store, folder, await recover(readManifest(store), folder), listener);
    store.put('preloaded', '');
    await second.commit();
    expect(readManifest(store).files).to.eql({ 'a.open': 3 });

    // The writer starts, and the crawl with it, while an early commit is being written.
    store.put('preloaded too', '');
    const early = second.commit();
    await Promise.resolve();
    const file = second.reopen(path);
    second.start();
    await early;
    const filesAfterEarlyCommit = readManifest(store).files;
    file.close(join(folder, 'a'));
    await second.stopTimer();
    expect(filesAfterEarlyCommit).to.eql({ 'a.open': 3 });
    expect([readManifest(store).files, readFileSync(join(folder, 'a'), 'utf8')]).to.eql([{}, 'one']);
    await store.close();
  });
});

describe('a committed file', () => {
  it('writes much text in order, up to its seal and no further', async () => {
    const file = new CommittedFile(join(temporaryFolder(), 'log'), {}, () => {});
    const lines = Array.from({ length: 5000 }, (_, n) => `línea ${n}\n`);
    for (const line of lines) file.append(line);
    file.seal();
    for (const line of lines) file.append(line);
    await file.write();
    await file.release();
    expect(readFileSync(file.path, 'utf8')).to.equal(lines.join(''));
    expect(file.length).to.equal(2 * file.writtenLength);
  });

  it('can be restored when it is continued, before any write', async () => {
    const path = join(temporaryFolder(), 'warc');
    writeFileSync(path, 'committed');
    const file = new CommittedFile(path, {}, () => {});
    expect(await file.loss()).to.equal(undefined);
    rmSync(path);
    await file.mend(await file.loss());
    await file.release();
    expect(readFileSync(path, 'utf8')).to.equal('committed');
  });

  it('refuses a scratch file that has lost bytes', async () => {
    const file = new CommittedFile(join(temporaryFolder(), 'warc'), {}, () => {});
    writeFileSync(`${file.path}.scratch`, 'half');
    file.appendScratch(`${file.path}.scratch`, 8);
    file.seal();
    expect(await file.write().catch((error) => error.message)).to.contain('is no longer 8 bytes long');
    await file.release();
  });
});

describe('a stored path', () => {
  it('is relative for every place inside the job, so that the job can be moved', () => {
    expect(storedPath('/jobs/a', '/jobs/a/warcs/x.warc')).to.equal('warcs/x.warc');
    expect(storedPath('/jobs/a', '/jobs/a/..warcs/x.warc')).to.equal('..warcs/x.warc');
  });

  it('is absolute for a place outside', () => {
    expect(storedPath('/jobs/a', '/jobs/ab/x.warc')).to.equal('/jobs/ab/x.warc');
  });
});

describe('joining the logs of checkpoints', () => {
  const [first, second] = ['log.cp00001-20240101000000', 'log.cp00002-20240102000000'];

  for (const [moment, files] of Object.entries({
    'from the start': { [first]: 'one\n', [second]: 'two\n' },
    'after it was cut off within the copy': { [first]: 'one\ntw', [`${second}.at4`]: 'two\n' },
    'after it was cut off before the last deletion': { [second]: 'one\ntwo\n', [`${second}.at4`]: 'two\n' },
  })) {
    it(`keeps each line once, ${moment}`, async () => {
      const folder = temporaryFolder();
      for (const [name, text] of Object.entries(files)) writeFileSync(join(folder, name), text);
      await new RotatingFile(join(folder, 'log'), () => undefined).mergeParts();
      expect(readdirSync(folder)).to.eql([second]);
      expect(readFileSync(join(folder, second), 'utf8')).to.equal('one\ntwo\n');
    });
  }
});
