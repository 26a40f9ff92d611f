import { setImmediate as turn } from 'node:timers/promises';
import { expect } from 'chai';
import { TabPermits } from '../../src/browser/tab-permits.js';

describe('the permits for tabs', () => {
  it('go to the workers in the order of asking, and come back from one that has died', async () => {
    const [permits, granted] = [new TabPermits(() => 2), []];
    for (const [at, worker] of [0, 0, 1, 0, 2, 1].entries()) void permits.take(worker).then(() => granted.push(at));
    expect(await turn(granted)).to.eql([0, 1]);
    permits.giveBack(0);
    expect(await turn(granted)).to.eql([0, 1, 2]);
    permits.forget(0);
    expect(await turn(granted)).to.eql([0, 1, 2, 4]);
  });
});
