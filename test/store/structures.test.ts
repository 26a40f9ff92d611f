import { expect } from 'chai';
import fc from 'fast-check';
import { BoundedCache, DiskFifo, MemoryStore, State } from '../../src/store/index.js';
import { KeyFilter } from '../../src/store/key-filter.js';

async function all(entries) {
  const found = [];
  for await (const entry of entries) found.push(entry);
  return found;
}

describe('DiskFifo', () => {
  it('keeps its order across chunks and restarts, and leaves nothing behind', async () => {
    const moves = fc.array(fc.tuple(fc.constantFrom('push', 'shift', 'restart'), fc.nat(70)), { maxLength: 20 });
    const property = fc.asyncProperty(moves, async (steps) => {
      const [store, model] = [new MemoryStore(), []];
      let [fifo, serial] = [new DiskFifo(store, 'f\t'), 0];
      for (const [action, times] of steps) {
        if (action === 'restart') fifo = new DiskFifo(store, 'f\t', JSON.parse(JSON.stringify(fifo.state)));
        for (let time = 0; time < times; time++) {
          if (action === 'shift') expect(fifo.shift()).to.equal(model.shift());
          if (action !== 'push') continue;
          model.push(`line ${serial++}`);
          fifo.push(model.at(-1));
        }
        expect([fifo.size, fifo.peek(), [...fifo]]).to.eql([model.length, model[0], model]);
      }
      while (fifo.size > 0) fifo.shift();
      expect(await all(store.entries(''))).to.eql([]);
    });
    await fc.assert(property, { seed: 1, numRuns: 50 });
  });

  it('removes lines slice by slice, while it is read, written and restarted', async () => {
    const move = fc.record({ pushes: fc.nat(3000), shifts: fc.nat(1500), restarts: fc.boolean() });
    const property = fc.asyncProperty(fc.array(move), fc.nat(40), fc.nat(40), async (moves, period, run) => {
      const store = new MemoryStore();
      const isUnwanted = (line) => line % (period + 1) <= run;
      let [fifo, serial, model] = [new DiskFifo(store, 'f\t'), 0, []];
      const push = (count) => {
        for (; count > 0; count--) fifo.push(model[model.push(String(serial++)) - 1]);
      };
      push(7000);
      for (let from = 0; from !== undefined;) {
        const { pushes = 0, shifts = 0, restarts = false } = moves.pop() ?? {};
        const count = Math.min(shifts, model.length);
        expect(Array.from({ length: count }, () => fifo.shift())).to.eql(model.splice(0, count));
        push(pushes);
        if (restarts) fifo = new DiskFifo(store, 'f\t', fifo.state, fifo.gaps);
        const [shown, firsts] = [new Set(), []];
        from = fifo.sift(from, (line, isFirst) => {
          shown.add(line);
          if (isFirst) firsts.push(line);
          return isUnwanted(line);
        });
        expect(firsts).to.eql(shown.has(model[0]) ? [model[0]] : []);
        model = model.filter((line) => !(shown.has(line) && isUnwanted(line)));
        expect([fifo.size, fifo.peek(), [...fifo]]).to.eql([model.length, model[0], model]);
      }
      expect(model.filter(isUnwanted)).to.eql([]);
      while (fifo.size > 0) fifo.shift();
      expect([fifo.gaps, await all(store.entries(''))]).to.eql([0, []]);
    });
    await fc.assert(property, { seed: 1, numRuns: 25 });
  });

  it('can be listed while its first parts are taken', () => {
    const fifo = new DiskFifo(new MemoryStore(), 'f\t');
    for (let line = 0; line < 100; line++) fifo.push(String(line));
    const lines = fifo[Symbol.iterator]();
    lines.next();
    while (fifo.size > 20) fifo.shift();
    expect([...lines].slice(-20)).to.eql([...fifo]);
  });

  it('throws rather than skip a part that is missing', () => {
    const fifo = new DiskFifo(new MemoryStore(), 'f\t');
    for (let line = 0; line < 200; line++) fifo.push(String(line));
    expect(() => new DiskFifo(new MemoryStore(), 'f\t', fifo.state).peek()).to.throw('lacks its part');
  });
});

describe('State', () => {
  it('counts the changed records of its tables until they are staged', () => {
    const state = new State(new MemoryStore());
    for (const table of [state.table('a'), state.table('b')]) for (const key of 'xyx') table.put(key, {});
    const before = state.unstagedCount;
    state.stage();
    expect([before, state.unstagedCount]).to.eql([4, 0]);
  });

  it('saves a kept object when it is staged, and fills in fields that are new', () => {
    const state = new State(new MemoryStore());
    const kept = state.keep('counts', { done: 0 });
    kept.done = 3;
    state.stage();
    kept.done = 4;
    expect(new State(state.store).keep('counts', { done: 0, later: 7 })).to.eql({ done: 3, later: 7 });
  });

  it('refuses a name twice, and keeps apart names that start alike', async () => {
    const state = new State(new MemoryStore());
    const [short, long] = [state.table('a'), state.table('ab')];
    short.put('b', 1);
    long.put('', 2);
    state.stage();
    expect(await all(short.entries())).to.eql([['b', 1]]);
    expect(() => state.keep('a', {})).to.throw('already in use');
  });
});

describe('Table', () => {
  it('keeps changed records that its cache has dropped, and forgets deleted ones', () => {
    const state = new State(new MemoryStore());
    const table = state.table('t');
    for (let key = 0; key < 30_000; key++) {
      table.put(String(key), { key });
      table.get(String(key));
    }
    table.delete('1');
    expect([table.get('0'), table.get('1')]).to.eql([{ key: 0 }, undefined]);
    state.stage();
    table.delete('2');
    const reopened = new State(state.store).table('t');
    expect(['0', '1', '2', '29999'].map((key) => reopened.get(key)?.key)).to.eql([0, undefined, undefined, 29_999]);
  });

  it('never answers with a record that was replaced', () => {
    const table = new State(new MemoryStore()).table('t');
    table.put('key', 'old');
    table.get('key');
    table.put('key', 'new');
    expect(table.get('key')).to.equal('new');
  });

  it('stores a record again that was changed in place after a commit', () => {
    const state = new State(new MemoryStore());
    const table = state.table('t');
    const record = { count: 0 };
    for (let change = 1; change <= 4; change++) {
      record.count++;
      table.put('key', record);
      if (change % 2 === 0) state.stage();
    }
    expect(new State(state.store).table('t').get('key')).to.eql({ count: 4 });
  });
});

describe('BoundedCache', () => {
  it('keeps what was used lately, and drops the rest', () => {
    const cache = new BoundedCache(10);
    for (let key = 0; key < 100; key++) {
      cache.set(key, key);
      cache.get(0);
    }
    expect([0, 99, 92, 70].map((key) => cache.get(key))).to.eql([0, 99, 92, undefined]);
  });
});

describe('KeyFilter', () => {
  it('knows every key that it was given, and few others', () => {
    const filter = new KeyFilter(1 << 20);
    const keys = Array.from({ length: 20_000 }, (_, page) => `s\thttp://a.test/${page}`);
    for (const key of keys) filter.add(key);
    expect(keys.every((key) => filter.mayHave(key))).to.equal(true);
    expect(keys.filter((key) => filter.mayHave(`${key}?`)).length).to.be.below(200);
  });
});
