import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { Counter, CrawlUri, Hop } from '../../src/crawl/index.js';
import { Blocks } from '../../src/engine/live/blocks.js';
import { LinkFilter } from '../../src/engine/threads/link-filter.js';
import { Outbox } from '../../src/engine/threads/outbox.js';
import { Uri } from '../../src/uri/index.js';

function setUp() {
  const batches = [];
  const blocks = new Blocks();
  const outbox = new Outbox(new LinkFilter(blocks, true), (batch) => batches.push(batch));
  const outcomeOf = (page) => (outbox.addOutcome(page), outbox.send(), batches.at(-1).outcomes[0]);
  return { outbox, batches, blocks, outcomeOf };
}

const canonicalsIn = ([, , , candidates]) => candidates.map(([, canonical]) => canonical);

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
    expect(batches[0].outcomes.map(canonicalsIn)).to.deep.equal([['a'], ['b'], ['a']]);
  });

  const linkTo = (path, canonical = 'a') => [Uri.parse(`http://site.test${path}`), { canonical }];

  it('does not let a blocked link stand for another of its canonical form', () => {
    const { blocks, outcomeOf } = setUp();
    blocks.patterns.assign(['.*session.*']);
    expect(canonicalsIn(outcomeOf(visited(1, linkTo('/a?session=1'))))).to.deep.equal([]);
    expect(canonicalsIn(outcomeOf(visited(2, linkTo('/a'))))).to.deep.equal(['a']);
  });

  it('sends a link again after a block, which may have met it on its way', () => {
    const { blocks, outcomeOf } = setUp();
    const link = linkTo('/a');
    const sent = [[], ['.*'], []].map((patterns) => {
      blocks.patterns.assign(patterns);
      return canonicalsIn(outcomeOf(visited(1, link, link)));
    });
    expect(sent).to.deep.equal([['a'], [], ['a']]);
  });

  it("keeps a page's own link rather than its companion's, as main would", () => {
    const page = visited(1, linkTo('/a'));
    page.visit.companions = [visited(0, linkTo('/a'), linkTo('/b', 'b'))];
    const outcome = setUp().outcomeOf(page);
    expect([outcome, outcome[4][0][1]].map(canonicalsIn)).to.deep.equal([['a'], ['b']]);
  });

  it('tells that a page has links even if all are repeats, but not for a prerequisite', () => {
    const { outcomeOf } = setUp();
    const prerequisite = [Uri.parse('dns:site.test'), { isPrerequisite: true }];
    const pages = [visited(1, linkTo('/a')), visited(2, linkTo('/a')), visited(3, prerequisite), visited(4)];
    expect(pages.map((page) => outcomeOf(page)[5])).to.deep.equal([true, true, false, false]);
  });
});
