import { mock } from 'node:test';
import { expect } from 'chai';
import { Gate } from '../../src/engine/gate.js';
import { SpaceWatch } from '../../src/engine/space-watch.js';

describe('after a failed scratch file, the crawl', () => {
  let room, alerts, gate, watch;
  const fail = (url, bytes = 0) => watch.scratchFailed({ url, message: 'ENOSPC', isFull: true, bytes });

  /** Gives the seconds until the crawl goes on. */
  function waitUpTo(limit) {
    let seconds = 0;
    for (; watch.isShort && seconds < limit; seconds++) mock.timers.tick(1000);
    return seconds;
  }

  beforeEach(() => {
    mock.timers.enable({ apis: ['setTimeout', 'Date'], now: Date.now() });
    [room, alerts, gate] = [100, [], new Gate()];
    const probe = (bytes) => {
      if (bytes > room) throw new Error('ENOSPC');
    };
    watch = new SpaceWatch(
      gate,
      probe,
      () => {},
      (level, message) => alerts.push(message),
    );
  });
  afterEach(() => mock.timers.reset());

  it('waits for the most room that a visit lacked, and repeats its alert every five minutes', () => {
    fail('http://a.test/', 200);
    fail('http://b.test/', 50);
    expect([waitUpTo(620), alerts.length]).to.eql([620, 3]);
    for (const alert of alerts) expect(alert).to.include('where http://a.test/ needs over 200 B');
    room = 200;
    expect(waitUpTo(620)).to.equal(5);
  });

  it('waits longer each time that the same URI fails', () => {
    const waits = [...'aaaaaaaab'].map((host) => (fail(`http://${host}.test/`), waitUpTo(1000)));
    expect(waits).to.eql([5, 10, 20, 40, 80, 160, 300, 300, 5]);
  });

  it('raises no alert while the state cannot be written to', () => {
    fail('http://a.test/', 200);
    gate.hold();
    expect([waitUpTo(1000), alerts.length]).to.eql([1000, 1]);
    gate.release();
    expect(alerts).to.have.length(2);
  });
});
