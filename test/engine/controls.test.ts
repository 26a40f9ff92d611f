import { EventEmitter } from 'node:events';
import { expect } from 'chai';
import { Controls } from '../../src/engine/controls.js';

describe('the controls', () => {
  it('keep an unpause that comes while the seeds are being queued', () => {
    const controls = new Controls({ counts: { queued: 1, future: 0 } }, false, { dispatch() {} }, () => {});
    controls.prepare();
    controls.resume();
    controls.begin(true);
    expect(controls.state).to.equal('RUNNING');
  });

  it('announce changes in their order, though a listener pauses the crawl as it begins', () => {
    const events = new EventEmitter();
    const workload = { busyToes: 0, dispatch: () => expect(controls.isCrawling).to.equal(false) };
    const controls = new Controls({ counts: { queued: 1, future: 0 } }, false, workload, (state) =>
      events.emit('changed', state),
    );
    const heard = [];
    events.on('changed', (state) => state === 'RUNNING' && controls.pause());
    events.on('changed', (state) => heard.push(state));
    controls.prepare();
    controls.begin(false);
    expect(heard).to.eql(['PREPARING', 'RUNNING', 'PAUSING', 'PAUSED']);
  });
});
