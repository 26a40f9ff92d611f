import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { Counter, CrawlUri, Hop } from '../../src/crawl/index.js';
import { Outbox } from '../../src/engine/threads/outbox.js';
import { Uri } from '../../src/uri/index.js';

function setUp() {
  const batches = [];
  const outbox = new Outbox((batch) => batches.push(batch));
  outbox.skipsRepeats = true;
  return { outbox, batches };
}

/** A finished visit. Each link is an address, and what the preparer would have set. */
function visited(toe, ...links) {
  const page = new CrawlUri(Uri.parse('http://site.test/'));
  page.visit.toe = toe;
  for (const [target, prepared] of links) {
    page.visit.accepted.push(Object.assign(page.createLink(target, 'a/@href', Hop.Link), prepared));
  }
  return page;
}

describe('Outbox', () => {
  it('sends full batches at once, the rest when the turn ends, and no empty one', async () => {
    const { outbox, batches } = setUp();
    const sizes = () => batches.map(({ outcomes }) => outcomes.length);
    for (let toe = 1; toe <= 8; toe++) outbox.addOutcome(visited(toe));
    expect(sizes()).to.deep.equal([6]);
    await nextTurn();
    for (let toe = 9; toe <= 14; toe++) outbox.addOutcome(visited(toe));
    await nextTurn();
    expect(sizes()).to.deep.equal([6, 2, 6]);
    expect(batches.flatMap(({ outcomes }) => outcomes.map(([toe]) => toe)).join()).to.equal(
      '1,2,3,4,5,6,7,8,9,10,11,12,13,14',
    );
  });

  it('sends each count once', () => {
    const { outbox, batches } = setUp();
    outbox.counters = [4, 5, 6].map((id) => Object.assign(new Counter(), { id }));
    outbox.counters[0].add(3);
    outbox.counters[2].add(9);
    outbox.send();
    outbox.send();
    expect(batches.map(({ counts }) => counts)).to.deep.equal([[4, 3, 6, 9], []]);
  });

  it('sends a link again only under another canonical form, or if it is forced', async () => {
    const { outbox, batches } = setUp();
    const [target, twin] = [Uri.parse('http://site.test/a'), Uri.parse('http://site.test/A')];
    outbox.addOutcome(visited(1, [target, { canonical: 'a' }], [target, { canonical: 'a' }]));
    outbox.addOutcome(visited(2, [twin, { canonical: 'a' }], [target, { canonical: 'b' }]));
    outbox.addOutcome(visited(3, [target, { canonical: 'a' }], [target, { canonical: 'a', forceFetch: true }]));
    await nextTurn();
    const sent = batches[0].outcomes.map(([, , , candidates]) => candidates.map(([, canonical]) => canonical));
    expect(sent).to.deep.equal([['a'], ['b'], ['a']]);
  });
});
