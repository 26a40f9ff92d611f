import { once } from 'node:events';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { MessageChannel } from 'node:worker_threads';
import { expect } from 'chai';
import { TURN_MS, TurnQueue } from '../../src/engine/threads/turn-queue.js';

/** Each piece of work takes half a turn. */
function setUp() {
  let now = 0;
  const done = [];
  const queue = new TurnQueue(() => now);
  const add = (name, then = () => {}) =>
    queue.add(() => {
      now += TURN_MS / 2;
      done.push(name);
      then();
    });
  return { done, add };
}

describe('TurnQueue', () => {
  it('works at once while the turn lasts, and does the rest in order in later turns', async () => {
    const { done, add } = setUp();
    for (const name of 'abcde') add(name);
    expect(done.join('')).to.equal('ab');
    await nextTurn();
    add('f');
    expect(done.join('')).to.equal('abcd');
    await nextTurn();
    expect(done.join('')).to.equal('abcdef');
  });

  it('lets the event loop go on while each message brings another', async () => {
    const { done, add } = setUp();
    const { port1, port2 } = new MessageChannel();
    const doneAtTurns = [];
    port1.on('message', (number) => {
      if (number === 0) setImmediate(() => doneAtTurns.push(done.length));
      add(number, () => (number < 100 ? port2.postMessage(number + 1) : port2.close()));
    });
    port2.postMessage(0);
    await once(port1, 'close');
    expect([doneAtTurns, done.length]).to.eql([[2], 101]);
  });
});
