import {
  appendFileSync,
  existsSync,
  readdirSync,
  readFileSync,
  readlinkSync,
  rmSync,
  statSync,
  truncateSync,
  writeFileSync,
} from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { expect } from 'chai';
import { ClassicLevel } from 'classic-level';
import fc from 'fast-check';
import { copyStore, DiskStore, lockFolder, MemoryStore, verifyStore } from '../../src/store/index.js';
import { temporaryFolder } from '../support/contexts.js';

const newPath = () => join(temporaryFolder(), 'store');
const fileIn = (folder, ending) =>
  join(
    folder,
    readdirSync(folder).find((name) => name.endsWith(ending))!,
  );

async function entriesOf(store, prefix = '') {
  const found = [];
  for await (const entry of store.entries(prefix)) found.push(entry);
  return found;
}

async function contentOf(path) {
  const store = await DiskStore.open(path);
  return entriesOf(store).finally(() => store.close());
}

/** An open store whose one key lies in a table. */
async function storeWithTable() {
  const path = newPath();
  const store = await DiskStore.open(path);
  await store.writeNow([['key', 'value']]);
  await store.whileClosed(async () => {});
  return { store, table: fileIn(path, '.ldb') };
}

describe('DiskStore', () => {
  it('is made anew if a power cut left only its unsynced first manifest', async () => {
    const path = temporaryFolder();
    const files = { CURRENT: 'MANIFEST-000001\n', 'MANIFEST-000001': '', '000003.log': 'changes' };
    for (const [name, text] of Object.entries(files)) writeFileSync(join(path, name), text);
    expect(await contentOf(path).catch(({ code }) => code)).to.equal('ERR_STORE_DAMAGED');
    truncateSync(join(path, '000003.log'));
    expect(await contentOf(path)).to.eql([]);
  });

  it('lists each entry once, though it is closed again and again meanwhile', async () => {
    const store = await DiskStore.open(newPath());
    const keys = Array.from({ length: 5500 }, (_, number) => `k${10_000 + number}`);
    await store.writeNow(keys.map((key) => [key, 'x']));
    const close = () => store.whileClosed(() => sleep(5));
    const [found, closings] = [[], [close()]];
    for await (const [key] of store.entries('k')) {
      if (found.push(key) === 500) await close();
      else if (found.length % 2000 === 0) closings.push(close());
    }
    await Promise.all(closings);
    await store.close();
    expect(found).to.eql(keys);
  });

  it('reads like a map, whether a change is open, sealed or written', async () => {
    // The last two are in one order as UTF-8, and in the other as UTF-16.
    const keys = ['a\t', 'a\t1', 'a\t10', 'a\t2', 'ab', 'b\t1', 'a\t\uff5e', 'a\t\u{1f600}'];
    const step = fc.record({
      action: fc.constantFrom('put', 'put', 'put', 'delete', 'delete', 'seal', 'flush'),
      key: fc.constantFrom(...keys),
      value: fc.constantFrom('', 'x', 'é\n', '\0', '\0\0', '\0x'),
    });
    const [store, model] = [await DiskStore.open(newPath()), new MemoryStore()];
    for (const { action, key, value } of fc.sample(step, { seed: 1, numRuns: 300 })) {
      if (action === 'seal' || action === 'flush') await store[action]();
      else for (const each of [store, model]) each[action](key, value);
      expect(keys.map((each) => store.get(each))).to.eql(keys.map((each) => model.get(each)));
      expect(await entriesOf(store, 'a\t')).to.eql(await entriesOf(model, 'a\t'));
    }
    await store.close();
  });

  it('rewrites no table for being read', async () => {
    const path = newPath();
    const store = await DiskStore.open(path);
    const keys = Array.from({ length: 1000 }, (_, number) => `m${number}`);
    // Each closing turns what was written into a table.
    for (const changes of [keys, ['a', 'z']].map((some) => some.map((key) => [key, 'x']))) {
      await store.writeNow(changes);
      await store.whileClosed(async () => {});
    }
    const before = readdirSync(path);
    expect(keys.filter((key) => store.get(key) !== 'x')).to.eql([]);
    await sleep(200);
    await store.close();
    expect(readdirSync(path)).to.eql(before);
  });

  // LevelDB can mistake old values that it keeps for the newest.
  it('keeps no old values for a listing that is left open', async () => {
    const store = await DiskStore.open(newPath());
    const keys = Array.from({ length: 1500 }, (_, number) => `k${10_000 + number}`);
    await store.writeNow(keys.map((key) => [key, 'old']));
    const found = [];
    for await (const entry of store.entries('k'))
      if (found.push(entry) === 1) await store.writeNow([[keys.at(-1), 'new']]);
    await store.close();
    expect(found.map(([key]) => key)).to.eql(keys);
    expect(found.at(-1)[1]).to.equal('new');
  });

  it('finds a key with characters of several bytes, after a shorter key', async () => {
    for (const length of [62, 63, 64, 65]) {
      const store = await DiskStore.open(newPath());
      const keys = ['a', `${'x'.repeat(length)}日本`];
      await store.writeNow(keys.map((key) => [key, 'found']));
      expect(keys.map((key) => store.get(key))).to.eql(['found', 'found']);
      await store.close();
    }
  });

  it('names a table that is damaged while it is in use', async () => {
    const { store, table } = await storeWithTable();
    writeFileSync(table, readFileSync(table, 'latin1').replace('value', 'walue'), 'latin1');
    expect(() => store.get('key'))
      .to.throw(`${table} has a bad block at byte 0`)
      .with.property('code', 'ERR_STORE_DAMAGED');
    await store.close();
  });

  it('gives the value or names the table, whichever of its bytes is wrong', async () => {
    const { store, table } = await storeWithTable();
    const bytes = readFileSync(table);
    const answers = new Set();
    for (const at of bytes.keys()) {
      await store.whileClosed(async () => writeFileSync(table, bytes));
      writeFileSync(table, Buffer.from(bytes).fill(~bytes[at], at, at + 1));
      try {
        answers.add(store.get('key'));
      } catch (error) {
        answers.add(error.message.startsWith(table) ? error.code : error.message);
      }
    }
    await store.close();
    expect([...answers]).to.have.members(['value', 'ERR_STORE_DAMAGED']);
  }).timeout(60_000);

  it('takes no key for absent if its filter is damaged after the first lookup', async () => {
    const path = newPath();
    const store = await DiskStore.open(path);
    const keys = Array.from({ length: 3000 }, (_, number) => `k${10_000 + number}`);
    await store.writeNow(keys.map((key) => [key, key.repeat(9)]));
    await store.whileClosed(async () => {});
    expect(store.get(keys[0])).to.equal(keys[0].repeat(9));
    const table = fileIn(path, '.ldb');
    writeFileSync(table, Buffer.alloc(statSync(table).size, 1));
    for (const key of keys.slice(500)) expect(() => store.get(key)).to.throw(`${table} has a bad filter`);
    await store.close();
  });

  it('tells its owner of damage and of a failed lookup, unless it was closed', async () => {
    const { store, table } = await storeWithTable();
    const told = [];
    store.onReadFailure = (error) => told.push(error.code);
    await store.whileClosed(async () => void expect(() => store.get('key')).to.throw('not open'));
    expect(told).to.eql([]);
    await store.whileClosed(async () => writeFileSync(table, Buffer.alloc(statSync(table).size)));
    expect(() => store.get('key')).to.throw('has a bad footer');
    await entriesOf(store).catch(() => {});
    expect(told.splice(0)).to.eql(['ERR_STORE_DAMAGED', 'ERR_STORE_DAMAGED']);

    await store.whileClosed(async () => {});
    rmSync(table);
    expect(await entriesOf(store).catch((error) => error.code)).to.equal('ERR_STORE_IO');
    expect(told).to.eql([]);
    expect(() => store.get('key')).to.throw(table);
    expect(told).to.eql(['ERR_STORE_IO']);
    await store.close();
  });

  it('holds no file open that a compaction has removed, and none once it is closed', async function () {
    if (!existsSync('/proc/self/fd')) this.skip();
    const path = newPath();
    const targetOf = (number) => (existsSync(`/proc/self/fd/${number}`) ? readlinkSync(`/proc/self/fd/${number}`) : '');
    const openTables = () =>
      readdirSync('/proc/self/fd')
        .map(targetOf)
        .filter((target) => target.startsWith(path) && target.includes('.ldb'));
    const store = await DiskStore.open(path);
    await store.writeNow([['k', 'old']]);
    await store.whileClosed(async () => {});
    expect(store.get('k')).to.equal('old');
    const [first] = openTables();
    for (const last of 'lmnopqrstuvwxyz') {
      if (existsSync(first)) await store.writeNow(['a', last].map((key) => [key, '.'.repeat(5 << 20)]));
    }
    await store.writeNow([['a', '']]);
    expect(store.get('k')).to.equal('old');
    expect(openTables().filter((target) => target.startsWith(first))).to.eql([]);
    await store.close();
    expect(openTables()).to.eql([]);
  });

  it('makes durable just what was sealed, and what is written ahead of it', async () => {
    const path = newPath();
    const store = await DiskStore.open(path);
    store.put('sealed', '1');
    store.seal();
    store.put('sealed', '2');
    store.put('open', '3');
    await store.writeNow([['ahead', '4']]);
    await store.flush([['further', '5']]);
    expect([store.get('sealed'), store.get('ahead'), store.get('further')]).to.eql(['2', '4', '5']);
    await store.close();

    expect(Object.fromEntries(await contentOf(path))).to.eql({ sealed: '1', ahead: '4', further: '5' });
  });

  it('hands LevelDB no empty value, and reads one that is there', async () => {
    const path = newPath();
    const store = await DiskStore.open(path);
    await store.writeNow([['ours', '']]);
    await store.close();

    const level = new ClassicLevel(path);
    expect(await level.get('ours')).to.equal('\0');
    await level.put('earlier', '');
    await level.close();
    expect(Object.fromEntries(await contentOf(path))).to.eql({ ours: '', earlier: '' });
  });

  it('gives a copy that later changes do not reach', async () => {
    const [path, copy] = [newPath(), newPath()];
    const store = await DiskStore.open(path);
    await store.writeNow([['key', 'old']]);
    await store.whileClosed(async () => {});
    await store.whileClosed(() => copyStore(path, copy));
    await store.writeNow([['key', 'new']]);
    await store.close();

    expect([await contentOf(copy), await contentOf(path)]).to.eql([[['key', 'old']], [['key', 'new']]]);
  });

  it('opens again with the next write if it could not after a copy', async () => {
    const path = newPath();
    const store = await DiskStore.open(path);
    await store.writeNow([['key', 'kept']]);
    let lock;
    await store.whileClosed(async () => void (lock = await lockFolder(path)));
    expect(store.needsReopening).to.equal(true);
    await lock.close();
    await store.flush();

    expect([store.needsReopening, store.get('key')]).to.eql([false, 'kept']);
    await store.close();
  });
});

describe('verifyStore', () => {
  /** One change lies in a table, and two in the log. */
  async function makeStore() {
    const path = newPath();
    const store = await DiskStore.open(path);
    await store.writeNow([['a', 'in a table']]);
    await store.whileClosed(async () => {});
    for (const key of ['b', 'c']) await store.writeNow([[key, 'in the log']]);
    await store.close();
    return path;
  }

  const flip = (at) => (file) => {
    const bytes = readFileSync(file);
    bytes[at] ^= 1;
    writeFileSync(file, bytes);
  };

  for (const [what, ending, damage] of [
    ['a changed table', '.ldb', flip(5)],
    ['a shortened table', '.ldb', (file) => truncateSync(file, 20)],
    ['a missing table', '.ldb', rmSync],
    ['a changed record before the last', '.log', flip(12)],
    ['a log that lost a committed record', '.log', (file) => truncateSync(file, statSync(file).size - 1)],
    ['a missing log', '.log', rmSync],
    ['a missing CURRENT', 'CURRENT', rmSync],
  ]) {
    it(`names ${what}`, async () => {
      const path = await makeStore();
      const file = fileIn(path, ending);
      damage(file);
      expect(() => verifyStore(path))
        .to.throw(file)
        .with.property('code', 'ERR_STORE_DAMAGED');
    });
  }

  for (const [what, tail] of [
    ['half a record', (log) => log.subarray(0, 15)],
    ['the zeros that a power cut can leave', () => Buffer.alloc(40_000)],
  ]) {
    it(`accepts a log that ends in ${what}`, async () => {
      const path = await makeStore();
      const log = fileIn(path, '.log');
      appendFileSync(log, tail(readFileSync(log)));
      expect((await contentOf(path)).map(([key]) => key)).to.eql(['a', 'b', 'c']);
    });
  }
});

describe('lockFolder', () => {
  it('is held by one at a time', async () => {
    const path = newPath();
    const lock = await lockFolder(path);
    expect(await lockFolder(path).catch(({ code }) => code)).to.equal('ERR_STORE_LOCKED');
    await lock.close();
    await (await lockFolder(path)).close();
  });
});
