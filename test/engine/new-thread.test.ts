import { expect } from 'chai';
import { memoryShareOf } from '../../src/engine/threads/memory-share.js';
import { newThread, startThreadEarly } from '../../src/engine/threads/new-thread.js';

async function youngMegabytesOf(thread) {
  // Only the built program has the workers' entry, so the thread ends soon after it has started.
  thread.on('error', () => {});
  const limits = await new Promise((read) => thread.once('online', () => read(thread.resourceLimits)));
  await thread.terminate();
  return limits.maxYoungGenerationSizeMb;
}

describe('newThread', () => {
  it("keeps a worker's young generation small on every release of Node", async () => {
    expect(await youngMegabytesOf(newThread(1))).to.be.within(1, 48);
  });

  it('gives many workers no more of it than two, down to a floor', async () => {
    const sizes = await Promise.all([2, 4, 8, 64].map((count) => youngMegabytesOf(newThread(memoryShareOf(count)))));
    expect(sizes).to.eql([48, 24, 12, 12]);
  });

  it('limits the thread that starts early too', async () => {
    startThreadEarly();
    expect(await youngMegabytesOf(newThread(1))).to.be.within(1, 48);
  });
});
