import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { CrawlStatus } from '../../src/crawl/index.js';
import { WarcLimitEnforcer } from '../../src/write/warc-limit-enforcer.js';
import { fetchedUri, mainContext } from '../support/contexts.js';
import { launchWriter } from './launch-writer.js';

/** How many pages are written before the crawl is stopped. */
async function pagesUntilStop(limits, writerCount = 1) {
  const main = mainContext();
  const launched = Array.from({ length: writerCount }, () => launchWriter());
  const writers = launched.map(({ writer }, index) => Object.assign(writer, { beanName: `writer${index}` }));
  const enforcer = configure(new WarcLimitEnforcer(), {
    limits,
    warcWriter: writers[0],
    warcWriters: writerCount > 1 ? writers : [],
  });
  enforcer.startOnMain(main);
  enforcer.startOnWorker();
  for (let pages = 1; pages <= 6; pages++) {
    const uri = fetchedUri(`http://a.test/${pages}`, 'x'.repeat(1000));
    for (const { write } of launched) await write(uri);
    enforcer.process(uri);
    if (main.control.stoppedWith === CrawlStatus.WriteLimit) return pages;
  }
  return main.logged.join();
}

describe('WARCLimitEnforcer', () => {
  it('ends the crawl at a limit on records or bytes', async () => {
    expect(await pagesUntilStop({ response: { numRecords: 4 } })).to.equal(4);
    expect(await pagesUntilStop({ response: { contentBytes: 2500 } })).to.equal(3);
    expect(await pagesUntilStop({ totals: { contentBytes: 1000 } })).to.equal(1);
    expect(await pagesUntilStop({ response: { sizeOnDisk: 5000 }, revisit: { numRecords: 1 } })).to.equal('');
  });

  it('adds up warcWriters', async () => {
    expect(await pagesUntilStop({ response: { numRecords: 4 } }, 2)).to.equal(2);
  });

  it('warns of a limit on what is not counted', async () => {
    expect(await pagesUntilStop({ total: { numRecords: 1 } })).to.contain(
      'numRecords of total, which is never counted',
    );
  });
});
