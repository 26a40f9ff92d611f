import { expect } from 'chai';
import { statusOf, statusText } from '../../src/cluster/crawl-status.js';
import { StatusBoard } from '../../src/cluster/status-board.js';

const ENDS = [100, 100];
const END = { kind: 'end', status: 'Finished - Timelimit hit' };

function report(node: string, secondsAgo: number, more: object, { queued = 10, future = 0 } = {}) {
  const counts = { discovered: 0, queued, future, succeeded: 0, failed: 0, disregarded: 0 };
  return { kind: 'node', node, at: Date.now() - secondsAgo * 1000, state: 'running', counts, crawled: [], ...more };
}

function statusAfter(...records: object[]) {
  const board = new StatusBoard();
  const all = [{ kind: 'seeded' }, ...records].map((record, offset) => ({ offset, value: JSON.stringify(record) }));
  board.take({ topic: 'status', partition: 0, records: all, next: all.length, end: all.length });
  return statusOf('crawl', board, ENDS);
}

describe("a crawl's status", () => {
  it('counts the partitions of a dead node once, also before it is silent', () => {
    const { totals, nodes } = statusAfter(
      report('dead', 10, { read: { 0: 40 } }),
      report('heir', 0, { read: { 0: 100, 1: 100 } }, { queued: 25 }),
    );
    expect(nodes[0]).to.include({ partitions: 0, queued: 0, lag: 0 });
    expect(totals).to.include({ queued: 25, lag: 0 });
  });

  it('keeps its totals when a node that was down at the end closes its launch', () => {
    const other = report('other', 60, { state: 'finished', read: { 1: 100 } });
    const dead = report('late', 70, { read: { 0: 97 } });
    const back = report('late', 0, { state: 'finished', read: {}, before: { at: dead.at, read: { 0: 97 } } });
    for (const late of [dead, back]) expect(statusAfter(late, END, other).totals).to.include({ queued: 20, lag: 3 });

    const heir = report('other', 60, { state: 'finished', read: { 0: 100, 1: 100 } });
    expect(statusAfter(END, heir, back).totals).to.include({ queued: 10, lag: 0 });
  });

  it('says why a crawl with nothing queued goes on', () => {
    const waiting = report('node', 0, { read: { 0: 100, 1: 100 } }, { queued: 0, future: 5 });
    expect(statusText(statusAfter(waiting))).to.contain('Rescheduled URIs wait');
    expect(statusText(statusAfter(waiting, END))).not.to.contain('Rescheduled');
  });
});
