// The extractors whose work on one page depends on another.
import { expect } from 'chai';
import { applyEffects, fetchedUri, mainContext } from '../support/contexts.js';
import { chainOf, processAll, targetsOf } from './run-chain.js';

describe('TrapSuppressExtractor', () => {
  const chain = chainOf([['TrapSuppressExtractor'], ['ExtractorHTML']]);
  function visit(digest, source?) {
    const link = source?.visit.outlinks.all[0];
    const page = fetchedUri(link?.uri.href ?? 'http://a.test/', '<a href="deeper/">');
    page.inherited = link?.inherited;
    page.visit.digest = digest;
    return processAll(chain, page);
  }

  it('takes no links from a page that repeats the one before it', async () => {
    const repeated = await visit('sha1:A', await visit('sha1:A'));
    expect([targetsOf(repeated), repeated.visit.annotations]).to.eql([[], ['trapSuppressExtractor']]);
  });

  it('looks only one page back', async () => {
    const third = await visit('sha1:A', await visit('sha1:B', await visit('sha1:A')));
    expect(targetsOf(third)).to.eql(['http://a.test/deeper/deeper/deeper/']);
  });
});

describe('FormLoginProcessor', () => {
  const FORM = '<form method=post action=/in><input name=user><input type=password name=word></form>';
  const loginChain = (main = mainContext()) =>
    chainOf([['ExtractorHTML'], ['ExtractorHTMLForms'], ['FormLoginProcessor', { loginUsername: 'ann' }]], { main });

  /** The page's outcome has not reached main yet. */
  async function unfinished(chain, url) {
    const page = fetchedUri(url, FORM);
    for (const bean of chain) await bean.process(page);
    return page;
  }

  function restarted({ state }) {
    state.stage();
    return mainContext({ store: state.store });
  }

  const noteOf = ({ visit }) => visit.annotations.at(-1);
  const visit = async (chain, url) => noteOf(await processAll(chain, fetchedUri(url, FORM)));

  it('logs in once on each site, also across a restart', async () => {
    const main = mainContext();
    const chain = loginChain(main);
    expect(await visit(chain, 'http://a.test/1')).to.equal('submit:/in');
    expect(await visit(chain, 'http://a.test/2')).to.equal('nosubmit:1,2,http://(test,a,)/');
    expect(await visit(chain, 'http://b.test/1')).to.equal('submit:/in');
    expect(await visit(loginChain(restarted(main)), 'http://a.test/3')).to.equal('nosubmit:1,3,http://(test,a,)/');
  });

  it('lets only the first of two pages in progress log in, and again after a crash that lost that one', async () => {
    const main = mainContext();
    const chain = loginChain(main);
    const pages = [await unfinished(chain, 'http://a.test/1'), await unfinished(chain, 'http://a.test/2')];
    expect(pages.map(noteOf)).to.eql(['submit:/in', 'nosubmit:1,2,http://(test,a,)/']);
    applyEffects(pages[1]);
    expect(await visit(loginChain(restarted(main)), 'http://a.test/1')).to.equal('submit:/in');
  });

  it('logs in when the page is fetched again after its worker was lost', async () => {
    const chain = loginChain();
    await unfinished(chain, 'http://a.test/1');
    expect(await visit(chain, 'http://a.test/1')).to.equal('submit:/in');
  });
});
