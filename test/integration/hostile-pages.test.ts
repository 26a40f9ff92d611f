import { Readable } from 'node:stream';
import { deflateSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { links, makeJob, startSite, typed } from './support/index.js';

const MIB = 1024 * 1024;
const bomb = (start, pack = gzipSync) => pack(Buffer.concat([Buffer.from(start), Buffer.alloc(80 * MIB, ' ')]));
const numbered = (count, make) => Array.from({ length: count }, (_, index) => make(index)).join('');
const raw = (text) => (response) => response.socket.end(text, 'latin1');

function endless(start, piece) {
  function* pieces() {
    for (yield start; ;) yield piece;
  }
  return ({ socket }) => Readable.from(pieces()).pipe(socket);
}

/** Crawls the pages, and checks that each costs one line and that the crawl ends without an alert or a leftover. */
async function crawl(pages, settings = {}) {
  const site = await startSite({ '/': links(...Object.keys(pages), '/last'), '/last': 'fine', ...pages });
  const job = await makeJob({ seeds: [site.url()], settings });
  await job.crawl();
  const log = job.crawlLog();
  const linesOf = (path) => log.filter(({ url }) => url === site.url(path));
  for (const path of [...Object.keys(pages), '/last']) expect(linesOf(path), path).to.have.length(1);
  expect(job.read('latest/logs/alerts.log') + job.read('latest/logs/runtime-errors.log')).to.equal('');
  expect(job.list('scratch')).to.eql([]);
  const outcome = (path) => [linesOf(path)[0].status, ...linesOf(path)[0].annotations].join(' ');
  return { site, job, outcome };
}

describe('a hostile page', function () {
  this.timeout(240_000);

  it('is cut short if its body never ends, and fails if its head never ends', async () => {
    const head = 'HTTP/1.1 200 OK\r\nContent-Type: text/plain\r\n';
    const drip = ({ socket }) => {
      socket.write(`${head}\r\n`);
      const timer = setInterval(() => socket.write('x'), 50);
      socket.on('close', () => clearInterval(timer));
    };
    const pages = {
      '/body': endless(`${head}\r\n`, Buffer.alloc(65_536)),
      '/drip': drip,
      '/headers': endless(head, 'A: b\r\n'.repeat(5000)),
      '/line': endless(`${head}A: `, 'b'.repeat(50_000)),
      '/interim': endless('\r\n', 'HTTP/1.1 100 Continue\r\n\r\n'.repeat(1000)),
    };
    const { outcome } = await crawl(pages, { 'fetchHttp.maxLengthBytes': 5 * MIB, 'fetchHttp.timeoutSeconds': 2 });
    expect(Object.keys(pages).map(outcome)).to.eql(['200 lenTrunc', '200 timeTrunc', '-2 5t', '-2 5t', '-2 5t']);
  });

  it('is inflated only in part if it is a compression bomb', async () => {
    const gzip = { 'Content-Encoding': 'gzip' };
    const { outcome, site } = await crawl(
      {
        '/robots.txt': typed('text/plain', bomb('User-agent: *\nDisallow: /barred\n'), gzip),
        '/page': typed('text/html', bomb(links('/found', '/barred')), gzip),
        '/map.xml.gz': typed('application/gzip', bomb('<?xml version="1.0"?><urlset>')),
        '/film.swf': typed('a/b', Buffer.concat([Buffer.from('CWS\x06\0\0\0\0'), bomb('', deflateSync)])),
      },
      { 'extractorSitemap.urlPattern': '.*\\.xml\\.gz' },
    );
    expect(['/page', '/map.xml.gz', '/film.swf'].map(outcome)).to.eql(['200 extractTrunc', '200 extractTrunc', '200']);
    expect(site.paths()).to.include('/found').and.not.include('/barred');
  });

  it('is archived whole if it is 100 MB of HTML', async () => {
    const body = Buffer.alloc(100 * MIB, `<p>${'words '.repeat(50)}</p>`);
    body.write(links('/found'));
    const { outcome, site, job } = await crawl({ '/big': { body } });
    expect(outcome('/big')).to.equal('200 extractTrunc');
    expect(job.crawlLog().map(({ size }) => Number(size))).to.include(body.length);
    expect(site.paths()).to.include('/found');
  });

  it('keeps a million links, good or bad, out of the queues and logs', async () => {
    const { outcome, job } = await crawl({
      '/good': numbered(1_000_000, (n) => `<a href=x:${n}>`),
      '/bad': '<a href=http://[>'.repeat(1_000_000),
      '/same': numbered(1_000_000, (n) => `<a${n % 5999} href=/>`),
    });
    expect(outcome('/good')).to.equal('200 dol:994001');
    const errors = job.read('latest/logs/uri-errors.log').trimEnd().split('\n');
    expect(errors).to.have.length(1001);
    expect(errors.at(-1)).to.include('"Further unusable links are not logged"');
  });

  it('is read through deep nesting and tag soup, and no entity is expanded', async () => {
    const entities = numbered(12, (n) => `<!ENTITY e${n + 1} "${`&e${n};`.repeat(10)}">`);
    const { site } = await crawl({
      '/deep': '<div><table><b>'.repeat(200_000) + links('/after-deep'),
      '/soup': `<b ${'<a "<!-- <script \'=<style '.repeat(200_000)}>${links('/after-soup')}`,
      '/deep.xml': typed('text/xml', `<?xml version="1.0"?><urlset>${'<url>'.repeat(1_000_000)}`),
      '/laughs.xml': typed(
        'text/xml',
        `<?xml version="1.0"?><!-- <urlset --><!DOCTYPE a [<!ENTITY e0 "x">${entities}]><urlset><url><loc>&e12;</loc></url></urlset>`,
      ),
    });
    expect(site.paths()).to.include('/after-deep').and.include('/after-soup');
  });

  it('is obeyed as far as the limit if it is a huge robots.txt', async () => {
    const rules = `User-agent: *\nDisallow: /early\n${numbered(1_000_000, (n) => `Disallow: /*${n}*z\n`)}Disallow: /late\n`;
    const { outcome } = await crawl({ '/robots.txt': typed('text/plain', rules), '/early': '', '/late': '' });
    expect(['/early', '/late'].map(outcome)).to.eql(['-9998', '200']);
  });

  it('gets 50 cookies back from a flood of them', async () => {
    const flood = numbered(30_000, (n) => `Set-Cookie: c${n}=v\r\n`);
    const { site } = await crawl({
      '/flood': raw(`HTTP/1.1 200 OK\r\nSet-Cookie: big=${'x'.repeat(20_000)}\r\n${flood}\r\n`),
    });
    const { cookie } = site.requests.find(({ path }) => path === '/last').headers;
    expect(cookie).to.equal(numbered(50, (n) => `; c${n}=v`).slice(2));
  });

  it('cannot put a line break into a request, a WARC header or a log', async () => {
    const forged = '\rForged:1';
    const headers = [
      'Content-Type: text/html; charset=a',
      'Content-Encoding: a',
      'Set-Cookie: a=b',
      'ETag: a',
      'Content-Location: /c',
      'Refresh: 0;url=/r',
    ];
    const breaks = ['\r\n', '&#13;&#10;', '%0d%0a', '&#x2028;', '&#x85;', '&#12;'];
    const body = breaks
      .map(
        (text) =>
          `${links(`/a${text}Forged:1`, `http://[${text}Forged:1`, `x:${text}Forged:1`)}<a${text}Forged:1 href=/b>`,
      )
      .join('');
    const { site, job } = await crawl({
      '/page': raw(
        `HTTP/1.1 200 OK\r\n${headers.map((line) => `${line}${forged}\r\n`).join('')}\r\n<meta charset="a\nForged:1">${body}<script>"/s\\nForged:1.html"</script>`,
      ),
      '/moved': raw(`HTTP/1.1 302 Found\r\nLocation: /to${forged}\r\n\r\n`),
      '/type': raw(`HTTP/1.1 200 OK\r\nContent-Type: a/b${forged}\r\n\r\nx`),
      '/broken': raw(`HTTP/1.1 x${forged}\r\n\r\n`),
    });
    const records = await job.records();
    const texts = [
      ...['logs', 'reports'].flatMap((folder) =>
        job
          .list(`latest/${folder}`)
          .filter((name) => !name.endsWith('.gz'))
          .map((name) => job.read(`latest/${folder}/${name}`)),
      ),
      ...records.filter(({ type }) => type !== 'response').map(({ block }) => block.toString()),
      ...records.map(({ headers }) =>
        Object.entries(headers)
          .map((pair) => pair.join(':'))
          .join('\n'),
      ),
    ];
    for (const text of texts) expect(text).not.to.match(/[\n\r\f\x85\u2028]\s*Forged/i);
    expect(site.requests.filter(({ headers }) => headers.cookie?.includes('Forged'))).not.to.eql([]);
  });
});
