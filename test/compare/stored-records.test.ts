import { randomUUID } from 'node:crypto';
import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { compareCrawls, textReport } from '../../src/compare/index.js';
import { temporaryFolder } from '../support/contexts.js';

const PAGE = 'http://a.test/';
const DIGEST = `sha1:${'A'.repeat(32)}`;
const OK = 'HTTP/1.1 200 OK\r\nContent-Type: text/html\r\n';

const record = (type, block, headers = '') =>
  `WARC/1.0\r\nWARC-Type: ${type}\r\nWARC-Target-URI: ${PAGE}\r\nWARC-Date: 2024-01-31T23:59:59Z\r\n` +
  `WARC-Record-ID: <urn:uuid:${randomUUID()}>\r\n${headers}Content-Length: ${block.length}\r\n\r\n${block}\r\n\r\n`;

/** One visit of one page. `logged` and `stored` say where it stands. */
function crawlOf(...visits) {
  const folder = temporaryFolder();
  let [log, warc] = ['', ''];
  for (const visit of visits) {
    const { reply = `${OK}\r\nbody`, status = 200, hops = 'L', digest = DIGEST, links = [] } = visit;
    const { type = 'text/html', notes = '-', logged = true, stored = true } = visit;
    if (logged)
      log += `2024-01-31T23:59:59.000Z ${status} 4 ${PAGE} ${hops} ${PAGE} ${type} #001 - ${digest} - ${notes}\n`;
    if (!stored) continue;
    const fields = `via: ${PAGE}\r\nhopsFromSeed: ${hops}\r\n${links.map((link) => `outlink: ${link} L a/@href\r\n`).join('')}`;
    warc += record('response', reply, digest === '-' ? '' : `WARC-Payload-Digest: ${digest}\r\n`);
    warc += record('metadata', fields, 'Content-Type: application/warc-fields\r\n');
  }
  if (log) writeFileSync(join(folder, 'crawl.log'), log);
  if (warc) writeFileSync(join(folder, 'a.warc'), warc);
  return folder;
}

function warcOf(...records) {
  const path = join(temporaryFolder(), 'a.warc');
  writeFileSync(path, records.join(''));
  return path;
}

const compare = (a, b) => compareCrawls([crawlOf(...a)], [crawlOf(...b)]);
const POSTED = { hops: 'LS', status: 302, reply: 'HTTP/1.1 302 Found\r\n\r\n' };
const redirectTo = (target) => ({ status: 302, reply: `HTTP/1.1 302 Found\r\nLocation: ${target}\r\n\r\n` });
const withHeader = (line) => ({ reply: `${OK}${line}\r\n\r\nbody` });
const LARGE = 'x'.repeat(200_000);

describe('comparing what two crawls have stored', () => {
  for (const [what, a, b, expected] of [
    ['another body under one digest', [{}], [{ reply: `${OK}\r\nBODY` }], ['stored unclear']],
    [
      'the end of a large body',
      [{ reply: `${OK}\r\n${LARGE}a` }],
      [{ reply: `${OK}\r\n${LARGE}b` }],
      ['stored unclear'],
    ],
    ['an empty record', [{}], [{ reply: '' }], ['stored unclear']],
    ['another status', [{}], [{ reply: 'HTTP/1.1 500 No\r\n\r\nbody' }], ['stored unclear']],
    ['other chunks', [{}], [{ reply: `${OK}Transfer-Encoding: chunked\r\n\r\n2\r\nbo\r\n2\r\ndy\r\n0\r\n\r\n` }], []],
    ['content without digests', [{ digest: '-' }], [{ digest: '-', reply: `${OK}\r\nBODY` }], ['content site']],
    ['a capture that is doubled', [{}], [{}, { logged: false }], ['recordTypes crawlers']],
    ['a capture that is lost', [{}, {}], [{}, { stored: false }], ['recordTypes crawlers']],
    ['a challenge that was answered', [{}], [{ reply: 'HTTP/1.1 401 No\r\n\r\n', logged: false }, {}], []],
    ['a further visit with two writers', [{}, { logged: false }], [{}, { logged: false }, {}, { logged: false }], []],
    ['a further visit', [{}], [{}, {}], []],
    ['a form that was not posted', [{}, POSTED], [{}], ['form unclear']],
    ['a form that was posted earlier', [{}, POSTED], [POSTED, {}], []],
    [
      'links from another header',
      [{}],
      [{ reply: `${OK}Refresh: 0;url=b\r\n\r\nbody`, links: ['b'] }],
      ['content site'],
    ],
    ['another Location with equal links', [redirectTo('/b#1')], [redirectTo('/b#2')], ['content site']],
    ['a Location that is gone', [redirectTo('/b')], [{ ...POSTED, hops: 'L' }], ['content site']],
    ['another Location of a 200', [withHeader('Location: /a')], [withHeader('Location: /b')], ['content site']],
    ['another Refresh', [withHeader('Refresh: 0;url=a')], [withHeader('Refresh: 0;url=b')], ['content site']],
    ['a Location in another spelling', [redirectTo('/b')], [redirectTo('HTTP://a.test:80/b')], []],
    ['a Refresh that only reloads', [withHeader('Refresh: 300')], [withHeader('Refresh: 299')], []],
    ['a Refresh to the same place', [withHeader('Refresh: 0;url=a')], [withHeader("Refresh: 5; URL='/a'")], []],
    ['a Refresh that names its own page', [withHeader('Refresh: 5')], [withHeader('Refresh: 5;url=/')], []],
    ['a Refresh after a space', [withHeader('Refresh: 0 1.html')], [withHeader('Refresh: 0 2.html')], ['content site']],
    ['a Refresh that now leads away', [withHeader('Refresh: 5')], [withHeader('Refresh: 5;url=a')], ['content site']],
    [
      'a form that led to the same place',
      [{}, { ...redirectTo('in'), hops: 'LS' }],
      [{}, { ...redirectTo(`${PAGE}in`), hops: 'LS' }],
      [],
    ],
    ['another Date', [withHeader('Date: today')], [withHeader('Date: tomorrow')], []],
    [
      'a form that led elsewhere',
      [{}, { ...redirectTo('/in'), hops: 'LS' }],
      [{}, { ...redirectTo('/out'), hops: 'LS' }],
      ['form unclear'],
    ],
    ['other links alone', [{}], [{ links: ['b'] }], ['outlinks crawlers']],
    [
      'a change before the same cut',
      [{ notes: 'lenTrunc' }],
      [{ notes: 'lenTrunc', digest: DIGEST.replace('A', 'B'), reply: `${OK}\r\nBODY` }],
      ['content site'],
    ],
    [
      'another digest of the same cut',
      [{ notes: 'midFetchAbort' }],
      [{ notes: 'midFetchAbort', digest: DIGEST.replace('A', 'B') }],
      ['truncation crawlers'],
    ],
    ['how far a failure came', [{ status: -2, stored: false }], [{ status: -2, type: 'unknown', stored: false }], []],
  ]) {
    it(`files ${what} under "${expected}"`, async () => {
      expect((await compare(a, b)).findings.map(({ kind, blame }) => `${kind} ${blame}`)).to.eql(expected);
    });
  }

  for (const head of [
    `HTTP/1.1 103 Early Hints\r\n\r\n${OK}`,
    `\r\n${OK}`,
    'HTTP/1.1 200 OK\nContent-Type :\n text/html\n',
  ]) {
    it(`reads the head ${JSON.stringify(head)} as the crawler did`, async () => {
      const { b } = await compare([{}], [{ reply: `${head}\r\nbody`, logged: false }]);
      expect([b.byStatus, b.byMimeType]).to.eql([{ 200: 1 }, { 'text/html': 1 }]);
    });
  }

  it('warns of a crawl without WARCs, and claims only what it compared', async () => {
    const { warnings, compared } = await compare([{ digest: '-' }], [{ digest: '-', stored: false }]);
    expect(warnings.join()).to.contain('B has no WARC files');
    expect(compared).to.eql(['status', 'mimeType', 'size', 'hopPath', 'via']);
  });

  it('finds a URL that one log lacks, though its records are there', async () => {
    const [a, b] = [crawlOf({}), crawlOf({ logged: false })];
    expect(await compareCrawls([a], [b])).to.include({ same: true });
    writeFileSync(join(b, 'crawl.log'), '');
    const { findings } = await compareCrawls([a], [b]);
    expect(findings.map(({ title }) => title)).to.eql(['The crawl.log of B lacks 1 URL that its WARCs hold']);
  });

  it('finds another target of a redirect in WARCs that list no links', async () => {
    const redirect = (target) => [warcOf(record('response', `HTTP/1.1 302 Found\r\nLocation: ${target}\r\n\r\n`))];
    const { findings } = await compareCrawls(redirect('/a'), redirect('/b'));
    expect(findings[0]).to.include({ kind: 'content', blame: 'site' });
    expect(findings[0].causes[0].fields).to.eql([{ field: 'location', a: '/a', b: '/b' }]);
  });

  it('names both targets of a redirect whose status changed too', async () => {
    const moved = (status, target) => warcOf(record('response', `HTTP/1.1 ${status} M\r\nLocation: ${target}\r\n\r\n`));
    const { findings } = await compareCrawls([moved(302, '/a')], [moved(301, '/b')]);
    expect(findings[0].causes[0].fields.map(({ field }) => field)).to.eql(['status', 'location']);
  });

  describe('with several visits to a URL', () => {
    const RECORDS = {
      R: () => record('response', `${OK}\r\nbody`),
      C: () => record('response', 'HTTP/1.1 401 No\r\n\r\n'),
      q: () => record('request', 'GET / HTTP/1.0\r\n\r\n'),
      m: () => record('metadata', `via: ${PAGE}\r\nhopsFromSeed: L\r\n`, 'Content-Type: application/warc-fields\r\n'),
    };
    /** A word for each visit, with a letter for each record. A challenge is not logged. */
    function sourcesOf(visits, isLogged) {
      const warc = warcOf(...[...visits.replaceAll(' ', '')].map((letter) => RECORDS[letter]()));
      const logged = visits.split(' ').filter((visit) => !visit.includes('C'));
      return isLogged ? [warc, crawlOf(...logged.map(() => ({ stored: false })))] : [warc];
    }

    for (const [what, a, b, isSame] of [
      ['a lost request', 'Rqm Rqm', 'Rm Rqm', false],
      ['a lost metadata record', 'Rqm Rqm', 'Rqm Rq', false],
      ['a lost response', 'Rqm Rqm', 'qm Rqm', false],
      ['a doubled request', 'Rqm', 'Rqqm', false],
      ['one more lost request', 'Rqm Rqm Rm', 'Rqm Rm Rm', false],
      ['the lost request of a challenge', 'Rqm', 'Cm Rqm', false],
      ['the lost request of a further visit', 'Rqm', 'Rqm Rm', false],
      ['a challenge', 'Rqm', 'Cqm Rqm', true],
      ['a challenge against a further visit', 'Rqm Rqm', 'Cqm Rqm', true],
      ['another order of records', 'Rqm Rqm', 'qRm mqR', true],
      ['a further visit with a second writer of responses alone', 'RqmR', 'RqmR RqmR', true],
      ['a further visit without any capture', 'm', 'm m', true],
    ] as const) {
      for (const isLogged of [true, false]) {
        it(`${isSame ? 'passes over' : 'finds'} ${what}, ${isLogged ? 'with' : 'without'} logs`, async () => {
          for (const [x, y] of [
            [a, b],
            [b, a],
          ]) {
            const { findings } = await compareCrawls(sourcesOf(x, isLogged), sourcesOf(y, isLogged));
            expect(findings.map(({ kind }) => kind)).to.eql(isSame ? [] : ['recordTypes']);
          }
        });
      }
    }

    it("passes over wget's requests that got no reply, but not a lost one", async () => {
      const isSame = async (a, b) => (await compareCrawls(sourcesOf(a, false), sourcesOf(b, false))).same;
      expect([await isSame('qR', 'q qR'), await isSame('q', 'q q'), await isSame('qR qR', 'R qR')]).to.eql([
        true,
        true,
        false,
      ]);
    });

    it('finds the same records alike if only one side has its log', async () => {
      expect(await compareCrawls(sourcesOf('q qR', true), sourcesOf('q qR', false))).to.include({ same: true });
    });

    it('says which records are missing', async () => {
      expect(textReport(await compareCrawls(sourcesOf('Rqm Rqm', true), sourcesOf('Rm Rqm', true))))
        .to.contain('more request records per capture in A; fewer in B')
        .and.contain('2 request records for 2 captures in A, 1 request record for 2 captures in B');
    });

    it('says that it set further visits aside, also without logs', async () => {
      const { setAside } = await compareCrawls(sourcesOf('Rqm', false), sourcesOf('Rqm Rqm', false));
      expect(setAside.visitedUnequally).to.equal(1);
    });
  });

  describe('with a revisit that has no log', () => {
    const revisit = (profile, block) =>
      warcOf(
        record(
          'revisit',
          block,
          `WARC-Profile: http://netpreserve.org/warc/1.0/revisit/${profile}\r\nWARC-Truncated: length\r\n` +
            `WARC-Payload-Digest: ${DIGEST.replace('A', 'B')}\r\n`,
        ),
      );

    it('matches it with the logged 304', async () => {
      const log = crawlOf({ status: 304, stored: false });
      expect((await compareCrawls([log], [revisit('server-not-modified', '')])).findings).to.eql([]);
    });

    it('misses no Location in one that has no head', async () => {
      const headed = revisit('identical-payload-digest', `${OK}Location: /b\r\n\r\n`);
      expect((await compareCrawls([headed], [revisit('identical-payload-digest', '')])).findings).to.eql([]);
    });

    it('blames the site for other content', async () => {
      const log = crawlOf({ stored: false });
      const { findings } = await compareCrawls([log], [revisit('identical-payload-digest', `${OK}\r\n`)]);
      expect(findings.map(({ kind }) => kind)).to.eql(['content']);
    });
  });

  it("passes over a tool's records about itself", async () => {
    const withLog = (text) => [
      warcOf(record('response', `${OK}\r\nbody`), record('resource', text).replace(PAGE, '<metadata://tool/log>')),
    ];
    const { same, a } = await compareCrawls(withLog('at noon'), withLog('at night'));
    expect([same, a.urls]).to.eql([true, 1]);
  });

  it('says that it set further visits aside', async () => {
    expect(textReport(await compare([{}], [{}, {}]))).to.contain('further visits that one crawl made to 1 URL');
    expect(textReport(await compare([{}], [{ status: -2, stored: false }, {}]))).not.to.contain('further visits');
  });

  it('warns of a log or WARC in a folder that it cannot read as one', async () => {
    const folder = crawlOf({});
    for (const name of ['b.warc.gz', 'crawl.log.bz2', 'a.warc.md5'])
      writeFileSync(join(folder, name), 'BZh9'.repeat(50));
    const { warnings } = await compareCrawls([folder], [crawlOf({})]);
    expect(warnings.map((warning) => /[^/]+(?= is left out)/.exec(warning)[0])).to.have.members([
      'b.warc.gz',
      'crawl.log.bz2',
    ]);
  });

  it('warns when a crawl is compared with itself', async () => {
    const folder = crawlOf({});
    const { warnings } = await compareCrawls([folder], [join(folder, 'a.warc'), join(folder, 'crawl.log')]);
    expect(warnings.join()).to.contain('A and B share 2 files');
  });

  it('tells a reply that a replay lacked from a failed connection', async () => {
    const { findings } = await compare([{}], [{ status: -2, notes: 'notInArchive', stored: false }]);
    expect(findings[0].advice).to.contain("The replay's WARCs hold no reply");
  });
});
