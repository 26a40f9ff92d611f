import { expect } from 'chai';
import fc from 'fast-check';
import { Directive, Status } from '../../src/crawl/index.js';
import { dispositionOf } from '../../src/frontier/disposition-of.js';
import { FutureUris } from '../../src/frontier/future-uris.js';
import { LongestQueues } from '../../src/frontier/longest-queues.js';
import { QueueRota } from '../../src/frontier/queue-rota.js';
import { TimeHeap } from '../../src/frontier/time-heap.js';
import { MemoryStore, State } from '../../src/store/index.js';
import { crawlUri } from '../support/contexts.js';

const FLOOR = 255;
const page = (path, fields = {}) =>
  Object.assign(crawlUri(`http://a.test/${path}`, 'L', 'http://a.test/'), { queueKey: 'a', cost: 1, ...fields });
const pathsOf = (uris) => [...uris].map(({ uri }) => uri.href.slice('http://a.test/'.length));

function makeRota(precedences = {}) {
  const state = new State(new MemoryStore());
  const rota = new QueueRota(state, FLOOR);
  for (const [key, basePrecedence] of Object.entries(precedences)) {
    const queue = Object.assign(rota.create(key), { basePrecedence });
    queue.push(page(key));
    rota.deactivate(queue);
  }
  /** What the next process finds after a commit. */
  const restart = async () => {
    state.stage();
    const restored = new QueueRota(new State(state.store), FLOOR);
    await restored.restoreActive();
    return restored;
  };
  return { rota, restart };
}

function takeAll(rota, now = 0) {
  const keys = [];
  while (rota.wakeOne(now));
  for (let queue; (queue = rota.take());) keys.push(queue.key);
  return keys;
}

describe('a work queue', () => {
  it('orders by directive, then precedence, then arrival', () => {
    const queue = makeRota().rota.create('a');
    queue.push(page('negative', { precedence: -1 }));
    queue.push(page('late', { precedence: 500 }));
    queue.push(page('later', { precedence: 127 }));
    queue.push(page('usual', { precedence: 1 }));
    queue.push(page('urgent', { precedence: 9, directive: Directive.High }));
    expect(pathsOf(queue)).to.eql(['urgent', 'usual', 'late', 'later', 'negative']);
  });

  it('removes the URI that was fetched, though a more urgent one came meanwhile', () => {
    const queue = makeRota().rota.create('a');
    for (const path of ['1', '2']) queue.push(page(path));
    const fetched = queue.peek();
    queue.push(page('robots.txt', { directive: Directive.High }));
    queue.remove(fetched, 1);
    expect([queue.size, pathsOf(queue)]).to.eql([2, ['robots.txt', '2']]);
  });

  it('keeps the URI at which its budget ran out ahead of more urgent ones, for one attempt', () => {
    const queue = makeRota().rota.create('a');
    for (const path of ['1', '2']) queue.push(page(path));
    queue.keepFirst(queue.peek());
    queue.push(page('urgent', { directive: Directive.High }));
    for (let place; (place = queue.sift(place, () => false)););
    const kept = queue.peek();
    queue.update(kept);
    expect(pathsOf([kept, queue.peek()])).to.eql(['1', 'urgent']);
  });

  it('keeps no URI ahead that has been removed', () => {
    const queue = makeRota().rota.create('a');
    queue.push(page('1'));
    queue.keepFirst(queue.peek());
    queue.push(page('urgent', { directive: Directive.High }));
    for (let place; (place = queue.sift(place, ({ uri }) => uri.path === '/1')););
    expect(pathsOf([queue.peek()])).to.eql(['urgent']);
  });

  it('removes unwanted URIs and keeps the order of the others, also after a restart', async () => {
    const { rota, restart } = makeRota();
    const queue = rota.create('a');
    const paths = Array.from({ length: 6000 }, (_, number) => String(number));
    for (const path of paths) queue.push(page(path, { precedence: path < 5000 ? 1 : path < 5001 ? 2 : 3 }));
    rota.save(queue);
    queue.update(Object.assign(queue.peek(), { attempts: 2 }));
    for (let place; (place = queue.sift(place, ({ uri }) => uri.href.endsWith('0'))););

    for (const each of [queue, (await restart()).find('a')]) {
      expect(pathsOf(each)).to.eql(paths.filter((path) => !path.endsWith('0')));
      expect([each.size, each.peek().attempts]).to.eql([5400, 0]);
    }
  });

  it('is the same after a restart: URIs, attempts, source tags and what it has spent', async () => {
    const { rota, restart } = makeRota({ a: 3 });
    const queue = rota.take();
    for (let number = 0; number < 100; number++) {
      queue.push(page(number, { precedence: number % 2, sourceTag: 'a\ttag\n', forceFetch: number === 7 }));
    }
    queue.update(Object.assign(queue.peek(), { attempts: 2 }));
    queue.spend(5);
    Object.assign(queue, { errors: 2, restMs: 3000 });
    rota.snooze(queue, 1_700_000_000_000);
    const factsOf = (each) => ({
      numbers: [each.size, each.spent, each.errors, each.restMs, each.wakeAt, each.precedence],
      uris: [...each].map((uri) => [uri.uri.href, uri.via.href, uri.attempts, uri.sourceTag, uri.forceFetch]),
    });

    const restored = (await restart()).find('a');
    expect(factsOf(restored)).to.eql(factsOf(queue));
    expect([restored.size, restored.peek().attempts]).to.eql([101, 2]);
  });
});

describe('the rota of queues', () => {
  it('hands out each queue once, the lowest precedence first, and none at the floor', () => {
    expect(takeAll(makeRota({ a: 3, b: 1, c: FLOOR, d: 3, e: 2 }).rota)).to.eql(['b', 'e', 'a', 'd']);
  });

  it('gives ready queues their turns in order, also after it has run empty', () => {
    const { rota } = makeRota();
    for (const count of [1, 3000, 2]) {
      const keys = Array.from({ length: count }, (_, n) => `${count}-${n}`);
      for (const key of keys) rota.requeue(rota.create(key));
      const taken = [];
      for (let queue; (queue = rota.take());) {
        if (taken.push(queue.key) <= 2 * count) rota.requeue(queue);
        else rota.exhaust(queue);
      }
      expect(taken).to.eql([...keys, ...keys, ...keys]);
    }
  });

  it('keeps a snoozed queue back until its time', () => {
    const { rota } = makeRota({ a: 3 });
    rota.snooze(rota.take(), 1000);
    expect([takeAll(rota, 999), takeAll(rota, 1000)]).to.eql([[], ['a']]);
  });

  it('lets a queue go on before its equals, but not before a more urgent one', () => {
    const { rota } = makeRota({ a: 3, b: 3 });
    rota.requeue(rota.take());
    const again = rota.take();
    rota.deactivate(Object.assign(rota.create('urgent'), { basePrecedence: 1 }));
    rota.requeue(again);
    expect([again.key, ...takeAll(rota)]).to.eql(['a', 'urgent', 'b', 'a']);
  });

  it('hands out a queue once that has moved to a better list', () => {
    const { rota } = makeRota({ a: 3, b: 3 });
    rota.deactivate(Object.assign(rota.find('b'), { basePrecedence: 1 }));
    expect(takeAll(rota)).to.eql(['b', 'a']);
  });

  it('finds every queue in its state after a restart, and frees the one that was in process', async () => {
    const { rota, restart } = makeRota({ busy: 3, resting: 3, retired: 3, empty: 3, waiting: 3 });
    rota.take();
    rota.snooze(rota.take(), 1000);
    rota.retire(rota.take());
    rota.exhaust(rota.take());

    const restored = await restart();
    expect([takeAll(restored, 999), takeAll(restored, 1000)]).to.eql([['busy', 'waiting'], ['resting']]);
    expect([[...restored.retired], restored.queueCount]).to.eql([['retired'], 5]);
  });

  it('lists each retired queue once, however they are revived and retire again', () => {
    const steps = fc.array(fc.integer({ min: -2, max: 20 }), { maxLength: 300, size: 'max' });
    const check = (numbers: number[]) => {
      let [state, keys] = [new State(new MemoryStore()), []];
      let rota = new QueueRota(state, FLOOR);
      for (const number of numbers) {
        const key = String(number);
        if (number === -2) {
          state.stage();
          rota = new QueueRota((state = new State(state.store)), FLOOR);
        } else if (number === -1) {
          expect(rota.retired.shift()).to.equal(keys.shift());
        } else if (keys.includes(key)) {
          rota.revive(rota.find(key));
          keys = keys.filter((other) => other !== key);
        } else {
          rota.retire(rota.find(key) ?? rota.create(key));
          keys.push(key);
        }
        expect([rota.retired.size, ...rota.retired].join()).to.equal([keys.length, ...keys].join());
      }
    };
    fc.assert(fc.property(steps, check), { numRuns: 40 });
  });

  it('revives a queue without reading the list of the retired', () => {
    const store = new MemoryStore();
    const rota = new QueueRota(new State(store), FLOOR);
    for (let number = 0; number < 5000; number++) rota.retire(rota.create(String(number)));
    const [queue, get, read] = [rota.find('4900'), store.get.bind(store), []];
    store.get = (key) => (read.push(key), get(key));
    rota.revive(queue);
    expect(read.length).to.be.below(10);
  });
});

describe('future URIs', () => {
  it('come back in order and never early, also after a restart', async () => {
    const state = new State(new MemoryStore());
    const future = new FutureUris(state);
    future.add(page('last', { precedence: 4, directive: Directive.Medium }), 20_000);
    for (const path of ['1', '2']) future.add(page(path), 9500);
    state.stage();
    const restored = new FutureUris(new State(state.store));
    await restored.restore();

    expect(restored.takeDue(9499)).to.equal(undefined);
    const due = [1, 2, 3].map(() => restored.takeDue(20_000));
    expect(pathsOf(due)).to.eql(['1', '2', 'last']);
    expect(due[2]).to.include({ queueKey: 'a', precedence: 4, directive: Directive.Medium });
    expect(restored.earliest).to.equal(Infinity);
  });
});

describe('TimeHeap', () => {
  it('always gives the earliest', () => {
    const property = fc.property(fc.array(fc.option(fc.nat(50), { freq: 3 }), { size: 'medium' }), (steps) => {
      const [heap, model] = [new TimeHeap(), []];
      for (const time of steps) {
        if (time !== null) heap.add(time, model[model.push(time) - 1]);
        else if (model.length > 0) expect(heap.removeFirst()).to.equal(model.shift());
        model.sort((a, b) => a - b);
        expect(heap.earliest).to.equal(model[0] ?? Infinity);
      }
      expect(heap.inOrder()).to.eql(model);
    });
    fc.assert(property, { seed: 1 });
  });
});

describe('LongestQueues', () => {
  it('keeps the longest, and lets a short one in once a long one has shrunk', () => {
    const longest = new LongestQueues(2);
    for (const [key, size] of Object.entries({ a: 5, b: 9, c: 7, d: 2 })) longest.update(key, size);
    expect([longest.keys(), longest.longest]).to.eql([['b', 'c'], 9]);
    longest.update('b', 1);
    longest.update('d', 3);
    expect(longest.keys()).to.eql(['c', 'd']);
  });
});

describe('dispositionOf', () => {
  for (const [status, withTriesLeft, atLastTry] of [
    [200, 'succeeded', 'succeeded'],
    [503, 'succeeded', 'succeeded'],
    [Status.ConnectFailed, 'retried', 'failed'],
    [Status.Deferred, 'retried', 'failed'],
    [Status.ThreadKilled, 'failed', 'failed'],
    [Status.RobotsPrecluded, 'disregarded', 'disregarded'],
  ]) {
    it(`says ${withTriesLeft} of status ${status}, and ${atLastTry} at the last try`, () => {
      const found = [2, 3].map((attempts) => dispositionOf(page('', { status, attempts }), 3));
      expect(found).to.eql([withTriesLeft, atLastTry]);
    });
  }
});
