import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, rmSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { ClassicLevel } from 'classic-level';
import { FOOTER, indexEntries, readBlock, readFooter } from '../../src/store/format/table-layout.js';
import { Lookup } from '../../src/store/lookup/lookup.js';
import { soughtKey } from '../../src/store/lookup/sought-key.js';
import { TableFile } from '../../src/store/lookup/table-file.js';
import { temporaryFolder } from '../support/contexts.js';

const noise = (seed) => createHash('sha256').update(String(seed)).digest('base64');
const pick = (seed, count) => createHash('md5').update(String(seed)).digest().readUInt32LE() % count;
const numbers = (count) => Array.from({ length: count }, (_, number) => number);

/** With the smallest buffers and tables, so that a few megabytes fill several levels. */
async function openStore({ location = join(temporaryFolder(), 'store'), mostIndexBytes = undefined } = {}) {
  const level = new ClassicLevel(location, { writeBufferSize: 64 << 10, maxFileSize: 1 << 20, blockSize: 1024 });
  await level.open();
  const asked = [];
  const getSync = (key, options) => (asked.push(key), level.getSync(key, options));
  const lookup = new Lookup({ location, status: 'open', getSync }, mostIndexBytes);
  const close = () => (lookup.close(), level.close());
  return {
    level,
    lookup,
    /** The keys that were left to LevelDB. */
    asked,
    close,
    reopened: () => close().then(() => openStore({ location, mostIndexBytes })),
    async write(changes) {
      for (const [key] of changes) lookup.beforeWriting(key);
      await level.batch(changes.map(([key, value]) => ({ type: value === undefined ? 'del' : 'put', key, value })));
      lookup.afterWriting();
    },
  };
}

const tablesOf = ({ level: { location } }) =>
  readdirSync(location)
    .filter((name) => name.endsWith('.ldb'))
    .map((name) => join(location, name));

const readerOf = (file) => (start, length) => file.subarray(start, start + length);

/** About 20 tables of 60 blocks, read until their indexes are as thin as they get. */
async function storeInUse(mostIndexBytes) {
  let store = await openStore({ mostIndexBytes });
  const keys = numbers(20_000).map((number) => `s\thttp://${10_000 + number}.test/${noise(number)}`);
  for (const part of numbers(20))
    await store.write(keys.slice(1000 * part, 1000 * (part + 1)).map((key) => [key, 'x']));
  store = await store.reopened();
  const lost = () => keys.filter((key) => store.lookup.get(key) !== 'x');
  expect([numbers(4).flatMap(lost), store.asked]).to.eql([[], []]);
  return { store, keys, lost };
}

describe('a table with a thinned index', () => {
  const model = new Map();
  let file;

  before(async () => {
    const level = new ClassicLevel(join(temporaryFolder(), 'store'), { blockSize: 1024 });
    // Blocks that share a filter, blocks with their own, and some of over 64 KB.
    const valueOf = (seed, at) =>
      at % 500 === 0 ? String(numbers(2000).map(noise)) : at % 300 < 150 ? 'x'.repeat(200) : noise(seed).repeat(at % 3);
    for (const at of numbers(3000)) {
      const key = `k${10_000 + at}`;
      // The versions of some keys fill many blocks.
      for (const version of numbers(at % 700 === 200 ? 2000 : 1)) {
        model.set(key, `${version} ${valueOf(`${at} ${version}`, at)}`);
        await level.put(key, model.get(key));
      }
    }
    await level.close();
    await level.open();
    await level.close();
    const tables = tablesOf({ level });
    expect(tables).to.have.length(1);
    file = readFileSync(tables[0]);
  });

  for (const blocksPerGroup of [1, 4, 64]) {
    it(`gives the newest value of each key, and no other, in groups of ${blocksPerGroup}`, () => {
      const keys = ['a', 'z', ...[...model.keys()].flatMap((key) => [key, `${key}!`])];
      const first = new TableFile(readerOf(file), file.length, blocksPerGroup);
      const again = new TableFile(readerOf(file), file.length, blocksPerGroup, first.filterSums);
      const wrong = (table, some) =>
        some.filter((key) => table.find(soughtKey(key))?.value.toString() !== model.get(key));
      expect(wrong(first, keys)).to.eql([]);
      expect(
        wrong(
          again,
          keys.map((_, at) => keys[pick(at, keys.length)]),
        ),
      ).to.eql([]);
    });
  }
});

describe('a lookup in the tables', () => {
  it('reads no index again though whole ones would take several times their room', async () => {
    const { store, lost } = await storeInUse(8000);
    let wholeIndexBytes = 0;
    for (const path of tablesOf(store)) {
      const file = readFileSync(path);
      wholeIndexBytes += readBlock(readerOf(file), readFooter(file.subarray(-FOOTER)).dataIndex).length;
      writeFileSync(path, file.fill(0, file.length - FOOTER), { flag: 'r+' });
    }
    expect(wholeIndexBytes).to.be.above(4 * 8000);
    expect([lost(), store.asked]).to.eql([[], []]);
    await store.close();
  });

  for (const [part, placeIn] of [
    ['first filter', ({ start }) => start],
    ['start of the offsets', ({ start, length }) => start + length - 5],
    ['size that a filter covers', ({ start, length }) => start + length - 1],
  ]) {
    it(`notices a damaged ${part} in a table whose index had to make way`, async () => {
      const { store, keys } = await storeInUse(100);
      const [path] = tablesOf(store);
      const file = readFileSync(path);
      const [{ extent }] = indexEntries(readBlock(readerOf(file), readFooter(file.subarray(-FOOTER)).filterIndex));
      file[placeIn(extent)] ^= 1;
      writeFileSync(path, file, { flag: 'r+' });
      expect(() => store.lookup.get(keys[0])).to.throw(`${path} has a bad filter`);
      await store.close();
    });
  }

  it('gives the last change of each key, through compactions and restarts, with room for few indexes', async () => {
    // The ends are in one order as UTF-8, and in another as UTF-16. Some keys begin others.
    const ends = ['', '\0', '\0\0', 'a', 'ab', 'é', '\uff5e', '\u{1f600}', '\x7f', 'x'.repeat(700)];
    const keys = numbers(2000).flatMap((host) => ends.map((end) => `s\thttp://${host}.test/${end}`));
    const model = new Map();
    const wrong = (store, some) => some.filter((key) => store.lookup.get(key) !== model.get(key));
    let store = await openStore({ mostIndexBytes: 50_000 });
    for (const round of numbers(600)) {
      const changes = numbers(100).map((step) => {
        const seed = `${round} ${step}`;
        const value = pick(`delete ${seed}`, 5) === 0 ? undefined : `é${noise(seed).repeat(pick(seed, 9))}`;
        return [keys[pick(`key ${seed}`, step < 10 ? 30 : keys.length)], value];
      });
      await store.write(changes);
      for (const [key, value] of changes) model.set(key, value);
      if (round % 250 === 249) store = await store.reopened();
      const some = numbers(100).map((step) => keys[pick(`look ${round} ${step}`, keys.length)]);
      expect(wrong(store, [...keys.slice(0, 30), ...some])).to.eql([]);
    }
    store.asked.length = 0;
    expect(wrong(store, keys)).to.eql([]);
    expect(store.asked.length).to.be.below(keys.length / 10);
    await store.close();
  }).timeout(60_000);

  it('finds a key at every moment of its way from the write buffer into a table', async () => {
    const store = await openStore();
    const batchOf = (round) => numbers(1 + pick(round, 30)).map((at) => [`${at} ${round}`, noise(round).repeat(100)]);
    for (const round of numbers(400)) {
      await store.write(batchOf(round));
      const lately = numbers(Math.min(round + 1, 10)).flatMap((back) => batchOf(round - back));
      expect(lately.filter(([key, value]) => store.lookup.get(key) !== value)).to.eql([]);
    }
    await store.close();
  }).timeout(60_000);

  it('gives the newest value of a key whose values fill several tables', async () => {
    let store = await openStore();
    const valueOf = (version) => String(numbers(2000).map((part) => noise(`${version} ${part}`)));
    for (const version of numbers(40)) {
      await store.write([['key', valueOf(version)]]);
      // An open iterator makes the tables keep a key's older values.
      store.level.iterator();
    }
    await store.level.compactRange('a', 'z');
    store = await store.reopened();
    expect(tablesOf(store).length).to.be.above(2);
    expect(store.lookup.get('key') === valueOf(39)).to.equal(true);
    expect(store.asked).to.eql([]);
    await store.close();
  }).timeout(60_000);

  it('follows a manifest of several blocks, and needs no help with old or absent keys', async () => {
    const store = await openStore();
    const keyOf = (number) => `${number}`.padStart(4, '0').padEnd(900, '.');
    for (const number of numbers(150)) await store.write([[keyOf(number), noise(number).repeat(2000)]]);
    const { location } = store.level;
    const manifest = readdirSync(location).find((name) => name.startsWith('MANIFEST'))!;
    expect(statSync(join(location, manifest)).size).to.be.above(4 * 32_768);
    for (const number of numbers(140)) {
      expect(store.lookup.get(keyOf(number))).to.equal(noise(number).repeat(2000));
      expect(store.lookup.get(`${keyOf(number)}!`)).to.equal(undefined);
    }
    // Each compaction that ends meanwhile may cost one.
    expect(store.asked.length).to.be.below(10);
    await store.close();
  }).timeout(60_000);

  it('asks LevelDB once when a compaction has removed a table, and then reads the new one', async () => {
    let store = await openStore();
    for (const value of ['old', 'new']) {
      await store.write([['key', value]]);
      store = await store.reopened();
    }
    expect(store.lookup.get('other')).to.equal(undefined);
    await store.level.compactRange('a', 'z');
    expect([store.lookup.get('key'), store.lookup.get('key')]).to.eql(['new', 'new']);
    expect(store.asked).to.eql(['key']);
    await store.close();
  });

  it('finds a long key after shorter ones that begin it', async () => {
    let store = await openStore();
    const keys = numbers(12).map((power) => 'k'.repeat(2 ** power + 5000 * Number(power > 9)));
    await store.write(keys.map((key) => [key, String(key.length)]));
    store = await store.reopened();
    expect(keys.map((key) => Number(store.lookup.get(key)))).to.eql(keys.map((key) => key.length));
    expect(store.asked).to.eql([]);
    await store.close();
  });

  it('leaves all to LevelDB while the list of tables cannot be read', async () => {
    let store = await openStore();
    await store.write([['old', '1']]);
    store = await store.reopened();
    rmSync(join(store.level.location, 'CURRENT'));
    await store.write([['new', '2']]);
    expect(['old', 'new', 'absent'].map((key) => store.lookup.get(key))).to.eql(['1', '2', undefined]);
    await store.close();
  });
});
