import { expect } from 'chai';
import { RobotsTxt, ServerCache } from '../../../src/crawl/index.js';
import { applyEffects, crawlUri, mainContext } from '../../support/contexts.js';

function started(main = mainContext()) {
  const cache = new ServerCache();
  cache.startOnMain(main);
  return cache;
}

function dispatch(cache, url) {
  const uri = crawlUri(url);
  cache.snapshot(uri);
  return uri;
}

function accept(cache, text) {
  const uri = dispatch(cache, 'http://a.test/robots.txt');
  cache.robots.accept(uri, text && Buffer.from(text));
  applyEffects(uri);
}

describe('RobotsRecords', () => {
  const RULES = '# a note\nUser-agent: *\nDisallow: /é\nAllow: /é/open\nCrawl-delay: 2';

  it('has the rules at hand where they were fetched, for that server only', () => {
    const cache = started();
    accept(cache, RULES);
    expect(cache.robots.rulesFor(dispatch(cache, 'http://a.test/')).groupFor('x').allows('/é')).to.equal(false);
    expect(cache.robots.rulesFor(dispatch(cache, 'https://a.test/'))).to.equal(RobotsTxt.NONE);
  });

  it('asks main once where they were not, as after a resume', async () => {
    const main = mainContext();
    accept(started(main), RULES);
    main.state.stage();
    const resumed = started(mainContext({ store: main.state.store }));
    const asked = resumed.robots.rulesFor(dispatch(resumed, 'http://a.test/'));
    expect(asked).to.be.instanceOf(Promise);
    const group = (await asked).groupFor('x');
    expect([group.allows('/é'), group.allows('/é/open'), group.crawlDelay]).to.eql([false, true, 2]);
    expect(resumed.robots.rulesFor(dispatch(resumed, 'http://a.test/'))).to.equal(await asked);
  });

  it('forgets rules that have gone from the server', () => {
    const cache = started();
    accept(cache, RULES);
    accept(cache, '<html>Not here</html>');
    expect(cache.robots.rulesFor(dispatch(cache, 'http://a.test/'))).to.equal(RobotsTxt.NONE);
    expect(cache.robots.load('a.test')).to.equal('');
  });
});
