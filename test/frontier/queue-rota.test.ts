import { expect } from 'chai';
import { QueueRota } from '../../src/frontier/queue-rota.js';
import { MemoryStore, State } from '../../src/store/index.js';

describe('QueueRota', () => {
  it('gives ready queues their turns in order, also after it has run empty', () => {
    const rota = new QueueRota(new State(new MemoryStore()), 255);
    for (const count of [1, 3000, 2]) {
      const keys = Array.from({ length: count }, (_, n) => `${count}-${n}`);
      for (const key of keys) rota.requeue(rota.create(key));
      const taken = [];
      for (let queue; (queue = rota.take(0));) {
        if (taken.push(queue.key) <= 2 * count) rota.requeue(queue);
        else rota.exhaust(queue);
      }
      expect(taken).to.eql([...keys, ...keys, ...keys]);
    }
  });
});
