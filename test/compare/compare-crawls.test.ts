import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { compareCrawls, htmlReport } from '../../src/compare/index.js';
import { temporaryFolder } from '../support/contexts.js';

const url = (path) => `http://a.test/${path}`;
let serial = 0;

/** Each page is its path, hop path and via, and then whatever is not as usual. */
function logOf(pages) {
  const lines = pages.map(
    ([path, hops, via, { status = 200, digest = 'AAAA', size = 10, type = 'text/html' } = {}]) => {
      const time = new Date(1e12 + serial++).toISOString();
      const sha1 = `sha1:${digest.padEnd(32, 'A')}`;
      return `${time} ${status} ${size} ${url(path)} ${hops || '-'} ${hops ? url(via) : '-'} ${type} #00${serial % 9} 20010909014640000+${serial} ${sha1} - -\n`;
    },
  );
  const path = join(temporaryFolder(), 'crawl.log');
  writeFileSync(path, lines.join(''));
  return path;
}

const compare = (a, b, options?) => compareCrawls([logOf(a)], [logOf(b)], options);
const outline = ({ findings }) => findings.map(({ kind, blame }) => `${kind} ${blame}`);
const START = [
  ['', ''],
  ['a', 'L', ''],
];
const BRANCH = [
  ['b', 'L', ''],
  ...Array.from({ length: 4000 }, (_, at) => [`b/${at}`, at < 10 ? 'LL' : 'LLL', at < 10 ? 'b' : `b/${at % 10}`]),
];

describe('comparing two logs', () => {
  it('sets times, threads and the order of lines aside', async () => {
    expect(await compare([...START, ...BRANCH], [...START, ...BRANCH].reverse())).to.include({ same: true });
  });

  for (const bucketBytes of [undefined, 20_000]) {
    it(`makes one finding of all that lies behind a link, in ${bucketBytes ? 'many pieces' : 'one piece'}`, async () => {
      const { findings, urls } = await compare([...START, ...BRANCH], START, { bucketBytes });
      expect(urls).to.include({ same: 2, onlyInA: 4001, onlyInB: 0 });
      expect(findings).to.have.length(1);
      expect(findings[0]).to.deep.include({
        kind: 'linkNotFollowed',
        causes: [{ page: url(''), link: url('b'), hopPath: 'L', urls: 4001 }],
      });
    });
  }

  it('blames the site for a changed page and for what it no longer links to', async () => {
    const comparison = await compare([...START, ...BRANCH], [['', '', '', { digest: 'B' }], START[1]]);
    expect(outline(comparison)).to.eql(['content site']);
    expect(comparison.findings[0].urls).to.include({ changed: 1, onlyInA: 4001 });
  });

  for (const [change, finding] of [
    [{ status: 404 }, 'status site'],
    [{ status: -9998 }, 'status crawlers'],
    [{ status: -2 }, 'status unclear'],
    [{ type: 'text/plain' }, 'mimeType site'],
    [{ size: 11 }, 'size crawlers'],
  ] as const) {
    it(`files ${JSON.stringify(change)} under "${finding}"`, async () => {
      expect(outline(await compare(START, [START[0], [...START[1], change]]))).to.eql([finding]);
    });
  }

  it('blames nobody for a redirect whose target the logs do not give', async () => {
    expect(outline(await compare([...START, ['t1', 'LR', 'a']], [...START, ['t2', 'LR', 'a']]))).to.eql([
      'redirect unclear',
    ]);
  });

  it('ends on pages that name each other as their via', async () => {
    const { urls } = await compare([...START, ['x', 'LL', 'y'], ['y', 'LL', 'x']], START);
    expect(urls.onlyInA).to.equal(2);
  });

  it('names a line that is no log line', async () => {
    const path = logOf(START);
    writeFileSync(path, 'something else\n', { flag: 'a' });
    const error = await compareCrawls([path], [path]).catch((thrown) => thrown);
    expect(error.message).to.include('crawl.log:3');
  });

  it('shows crawled text as text in a page that loads nothing', async () => {
    const html = htmlReport(await compare([...START, ['<script>"x', 'L', '', { type: '<img/src=x>' }]], START));
    expect(html)
      .to.include('&#60;script&#62;&#34;x')
      .and.not.match(/<script|<img|<link|\ssrc=|href="[^#]/);
  });
});
