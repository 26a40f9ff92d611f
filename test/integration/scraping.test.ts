import { readFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { fileURLToPath } from 'node:url';
import { expect } from 'chai';
import iconv from 'iconv-lite';
import { serveSite } from '../../jobs/demo-iframe/serve-site.js';
import { afterTest, inheritrix, links, makeJob, startSite, temporaryFolder, until } from './support/index.js';
import { bucket, clue, itemsOf, makeScrapingJob, resultsIn, ruleFilesTheme, theme } from './support/themes.js';

const TITLE = { page: bucket({ fields: { title: '//h1' } }) };
const titleOf = (result) => itemsOf(result.page)[0].title;
const redirect = (Location) => ({ status: 302, headers: { Location } });

describe('scraping in a crawl', () => {
  it("rebuilds the vendor's demo_iframe example", async () => {
    const server = await serveSite();
    afterTest(() => server.close());
    const [{ port }, folder] = [server.address(), temporaryFolder()];
    const config = fileURLToPath(new URL('../../jobs/demo-iframe/crawler-beans.cxml', import.meta.url));
    const job = await makeJob({ folder, edit: () => `<beans><import resource="file:${config}"/></beans>` });
    await job.crawl([`-Dexample.port=${port}`]);

    const [page, frame] = [`http://127.0.0.1:${port}/`, `http://localhost:${port}/talk/show.php?story=7`];
    const [result, ...others] = resultsIn(job.path('latest/records'), 'demo_iframe');
    const base = (name, uri) => [
      'bucketBaseURI',
      [
        ['bucketName', name],
        ['uri', uri],
      ],
    ];
    const item = (field, value) => ['item', [[field, value]]];
    expect(others).to.eql([]);
    expect(result.file).to.match(/^demo_iframe_16063_\d+\.xml$/);
    expect(result.createdate).to.match(/^\d{4}-[1-9]\d?-[1-9]\d? \d\d:\d\d:\d\d$/);
    expect(result.parts).to.eql([
      ['clueid', '16063'],
      ['fullpath', page],
      ['realpath', page],
      ['theme', 'demo_iframe'],
      ['middle', 'default'],
      ['createdate', result.createdate],
      ['baseURI', [base('comments', frame), base('test', frame), base('normal', page)]],
      ['comments', [1, 2, 3].map((user) => item('all', `list.php?page=1&user=${user}`))],
      ['test', [item('all', 'list.php?page=2&order=new')]],
      ['normal', [item('name', '北岬灯塔的冬天')]],
    ]);
    expect(job.read(`latest/records/demo_iframe/${result.file}`).split('<![CDATA[')[1]).to.include(
      `${page}]]></fullpath>`,
    );
  });

  it('follows a thread through three themes, and ends its loop', async () => {
    const page = (title, next) => `<h1>${title}</h1><a rel=next href="${next}">next</a>`;
    const site = await startSite({
      '/': page('a', '/b'),
      '/b': page('b', '/c'),
      '/c': page('c', '/c2'),
      '/c2': page('c2', '/c'),
    });
    const next = (target) => [clue({ links: '//a', inThread: true, theme: target })];
    const themes = [
      theme('A', { on: '/', buckets: TITLE, clues: next('B') }),
      theme('B', { buckets: TITLE, clues: next('C') }),
      theme('C', { buckets: TITLE, clues: next(undefined) }),
    ];
    const job = await makeScrapingJob(themes, { seeds: [site.url()], settings: { 'scope.rules[2].maxHops': 2 } });
    await job.crawl();
    const all = ['A', 'B', 'C'].flatMap((name) => resultsIn(job.path('records'), name));
    expect(all.map((result) => [titleOf(result), result.clueid, result.theme, ...result.precedence])).to.eql([
      ['a', '1', 'A'],
      ['b', '1', 'B', 'A'],
      ['c', '1', 'C', 'B', 'A'],
      ['c2', '1', 'C', 'B', 'A'],
    ]);
  });

  it('gives each new-thread clue an id, and keeps fullpath across redirects', async () => {
    const site = await startSite({
      '/': links('/one', '/moved', '/one', '/gone', 'http://outside.test/'),
      '/one': '<h1>one</h1>',
      '/moved': redirect('/moved again'),
      '/moved%20again': redirect('/two'),
      '/two': '<base href="/deep/"><h1>two</h1>',
    });
    const themes = [
      theme('list', { on: '/', clues: [clue({ links: '//a', theme: 'detail' })] }),
      theme('detail', { buckets: TITLE }),
    ];
    const job = await makeScrapingJob(themes, { seeds: [site.url()] });
    await job.crawl();
    const results = resultsIn(job.path('records'), 'detail');
    expect(
      results.map(({ clueid, fullpath, realpath, baseURI }) => [clueid, fullpath, realpath, baseURI[0][1][1][1]]),
    ).to.eql([
      ['3', site.url('/moved'), site.url('/two'), site.url('/deep/')],
      ['2', site.url('/one'), site.url('/one'), site.url('/one')],
    ]);
    expect(job.read('latest/logs/scraper.log'))
      .to.include('/gone no result: status 404')
      .and.include('is out of scope');
  });

  it('asks for a clue whole, though the history knows the page', async () => {
    const site = await startSite(({ path, headers }) => {
      if (path === '/') return links('/one', '/list');
      if (path === '/list') return links('/one');
      return headers['if-none-match'] ? { status: 304 } : { headers: { ETag: '"1"' }, body: '<h1>one</h1>' };
    });
    const themes = [
      theme('list', { on: '/list', clues: [clue({ links: '//a', theme: 'detail' })] }),
      theme('detail', { buckets: TITLE }),
    ];
    const job = await makeScrapingJob(themes, {
      seeds: [site.url()],
      beans: ['PersistLoad', 'FetchHistory', 'PersistStore']
        .map((name) => `<bean id="${name}" class="org.archive.modules.recrawl.${name}Processor"/>`)
        .join(''),
      after: { preconditions: 'PersistLoad', extractorHttp: 'FetchHistory', warcWriter: 'PersistStore' },
    });
    await job.crawl();
    expect(resultsIn(job.path('records'), 'detail').map(titleOf)).to.eql(['one']);
  });

  it("follows a rule's page through a redirect to itself, and tells of one that leaves the scope", async () => {
    const site = await startSite(({ path, headers }) => {
      if (path === '/') return links('/cat/gate', '/cat/away', '/cat/far/a');
      const next = { '/cat/far/a': !headers.cookie?.includes('far') && 'b', '/cat/far/b': 'c', '/cat/far/c': 'a' }[
        path
      ];
      if (next) return { status: 302, headers: { Location: next, 'Set-Cookie': 'far=1' } };
      if (path === '/cat/away') return redirect('/cat/blocked');
      return headers.cookie
        ? '<h1>in</h1>'
        : { status: 302, headers: { Location: path, 'Set-Cookie': 'a=1; Path=/cat' } };
    });
    const job = await makeScrapingJob([theme('cat', { on: '/cat/.*', buckets: TITLE })], {
      seeds: [site.url()],
      settings: { 'scope.rules[5].regexList': '.*/blocked' },
    });
    await job.crawl();
    expect(resultsIn(job.path('records'), 'cat').map(titleOf)).to.eql(['in', 'in']);
    expect(job.read('latest/logs/scraper.log')).to.include('/cat/blocked is out of scope');
    const { code, stderr } = await inheritrix(['scrape', job.path('latest'), '--theme', job.folder]);
    expect([code, stderr]).to.eql([2, 'Name the folder for the result files with --out.\n']);
  });

  it('sends clues through the candidate chain', async () => {
    const site = await startSite({ '/': links('/one', '/two'), '/one': '<h1>one</h1>', '/two': '<h1>two</h1>' });
    const themes = [
      theme('list', { on: '/', clues: [clue({ links: '//a', theme: 'detail' })] }),
      theme('detail', { buckets: TITLE }),
    ];
    const job = await makeScrapingJob(themes, {
      seeds: [site.url()],
      beans: `<bean id="script" class="org.archive.modules.ScriptedProcessor"><property name="engineName" value="js"/>
        <property name="scriptSource" value="function process(curi) { curi.getData().clear(); curi.setUserAgent('other');
          if (curi.getURI().endsWith('two')) curi.setFetchStatus(-5002) }"/></bean>`,
      after: { candidateScoper: 'script' },
    });
    await job.crawl();
    expect(resultsIn(job.path('records'), 'detail').map(titleOf)).to.eql(['one']);
    expect(site.requests.find(({ path }) => path === '/one').headers['user-agent']).to.equal('other');
    expect(site.paths()).not.to.include('/two');
    expect(job.read('latest/logs/scraper.log')).to.include('/two the status -5002');
  });

  it('scrapes a page once by any way, tells of one that failed, and does the same over the WARCs', async () => {
    const site = await startSite({
      '/': links('/cat/moved', '/cat/broken', '/cat/none', '/item', '/alias'),
      '/cat/moved': redirect('/elsewhere'),
      '/cat/broken': { status: 503 },
      '/elsewhere': '<h1>moved</h1>',
      '/item': '<h1>item</h1>',
      '/alias': redirect('/item'),
    });
    const themes = [
      theme('list', { on: '/', clues: [clue({ links: '//a[position() > 3]', theme: 'page' })] }),
      theme('page', { on: '/cat/.*', buckets: TITLE }),
    ];
    const job = await makeScrapingJob(themes, { seeds: [site.url()] });
    await job.crawl();
    await inheritrix(['scrape', job.path('latest'), '--theme', job.folder, '--out', job.path('again')]);
    for (const folder of ['records', 'again']) {
      expect(resultsIn(job.path(folder), 'page').map((result) => [titleOf(result), result.fullpath])).to.eql([
        ['moved', site.url('/cat/moved')],
        ['item', site.url('/item')],
      ]);
    }
    expect(job.read('latest/logs/scraper.log')).to.match(/^\S+ page \S+broken no result: status 503\n$/);
  });

  it('serves two pages with one nested frame, and leaves a failed frame empty', async () => {
    const site = await startSite(({ host, path }) => {
      const framing = (target, frameHost = 'frames.test') =>
        `<h1>${path}</h1><iframe src="${site.url(target, frameHost)}"></iframe>`;
      if (path === '/robots.txt') return 'User-agent: *\nDisallow: /private';
      if (host === 'frames.test') return { '/outer': framing('/inner', 'far.test') }[path];
      if (host === 'far.test') return '<p>deep</p>';
      if (path === '/') return links('/p1', '/p2', '/p3', '/p4', '/p5');
      return (
        { '/p3': framing('/missing'), '/p4': framing('/private'), '/p5': '<h1>/p5</h1>' }[path] ?? framing('/outer')
      );
    });
    const buckets = { ...TITLE, inner: bucket({ frames: ['//iframe', '//iframe'], fields: { text: '//p' } }) };
    const settings = { 'scope.rules[3].maxTransHops': 0 };
    const job = await makeScrapingJob([theme('t', { on: '/p\\d', buckets })], { seeds: [site.url()], settings });
    const { stderr } = await job.crawl();
    const results = resultsIn(job.path('records'), 't');
    expect(results.map((result) => [titleOf(result), itemsOf(result.inner)])).to.eql([
      ['/p1', [{ text: 'deep' }]],
      ['/p2', [{ text: 'deep' }]],
      ['/p3', []],
      ['/p4', []],
      ['/p5', []],
    ]);
    expect(results[0].baseURI[1][1][1]).to.eql(['uri', site.url('/inner', 'far.test')]);
    expect(site.paths('frames.test')).not.to.include('/private');
    expect((await job.records()).map(({ url }) => url)).to.include(site.url('/inner', 'far.test'));
    expect(job.read('latest/logs/scraper.log'))
      .to.include('status 404')
      .and.include('status -9998')
      .and.include('finds no frame');
    expect(stderr).to.include('Scraping was incomplete 3 times');
  });

  it('writes a result whose frame is still queued when a limit ends the crawl', async () => {
    const site = await startSite(({ host }) =>
      host === 'site.test'
        ? `<h1>x</h1><iframe src="${site.url('/f', 'frames.test')}"></iframe>`
        : (response) => response.destroy(),
    );
    const buckets = { ...TITLE, inner: bucket({ frames: '//iframe', fields: { text: '//p' } }) };
    const settings = { 'frontier.retryDelaySeconds': 900, 'crawlLimiter.maxTimeSeconds': 3 };
    const job = await makeScrapingJob([theme('t', { on: '/', buckets })], { seeds: [site.url()], settings });
    await job.crawl();
    expect(resultsIn(job.path('records'), 't').map((result) => [titleOf(result), result.inner])).to.eql([['x', '']]);
  });

  it('writes each result once, however often it is killed', async () => {
    const count = 120;
    const site = await startSite(({ host, path }) => {
      if (host === 'frames.test') return { delayMs: 10, body: `<p>${path}</p>` };
      const page = Number(path.slice(1));
      const next = page < count ? `<a href="/${page + 1}">next</a>` : '';
      return {
        delayMs: 10,
        body: `<h1>${page}</h1>${next}<iframe src="${site.url(`/of${path}`, 'frames.test')}"></iframe>`,
      };
    });
    const buckets = { ...TITLE, inner: bucket({ frames: '//iframe', fields: { text: '//p' } }) };
    const themes = [theme('t', { on: '/1', buckets, clues: [clue({ links: '//a', inThread: true })] })];
    const job = await makeScrapingJob(themes, {
      seeds: [site.url('/1')],
      settings: { 'extractorHtml.enabled': false },
    });
    for (const pause of [0, 130, 260, 390]) {
      const [run, before] = [job.start(), job.list('records/t').length];
      await until(() => job.list('records/t').length > before || run.result.code !== null);
      await sleep(pause);
      await run.kill();
    }
    await job.crawl();
    expect(job.launches()).to.have.length(1);
    expect(
      resultsIn(job.path('records'), 't').map((result) => `${titleOf(result)} ${itemsOf(result.inner)[0].text}`),
    ).to.eql(Array.from({ length: count }, (_, at) => `${at + 1} /of/${at + 1}`));
  });

  it('mixes no findings of an edited theme into a page that waited for a frame', async () => {
    let isHeld = true;
    const site = await startSite(({ path }) => {
      if (path === '/frame') return isHeld ? () => {} : '<p>inner</p>';
      return '<h1>outer</h1><iframe src="/frame"></iframe>';
    });
    const inner = bucket({ frames: '//iframe', fields: { text: '//p' } });
    const themesWith = (buckets) => [theme('t', { on: '/', buckets })];
    const spec = { seeds: [site.url()], settings: { 'extractorHtml.enabled': false, 'extractorHttp.enabled': false } };
    const job = await makeScrapingJob(themesWith({ ...TITLE, inner }), spec);
    await job.killAfter(2);
    isHeld = false;
    await makeScrapingJob(themesWith({ inner, ...TITLE }), { ...spec, folder: job.folder });
    await job.crawl();
    expect(job.list('records/t')).to.eql([]);
    expect(job.read('latest/logs/scraper.log')).to.contain('the theme got other buckets');
  });

  it('takes a folder of rule files in GBK, with a frame, clues and a test of the page', async () => {
    const gbk = (xml) => iconv.encode(`<?xml version="1.0" encoding="GBK"?>${xml}`, 'gbk');
    const stylesheet = (body) =>
      gbk(
        `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform"><xsl:template match="/">${body}</xsl:template></xsl:stylesheet>`,
      );
    const files = {
      'rules/新闻.default.gem.xslt': stylesheet('<标题><item><文字><xsl:value-of select="//h1"/></文字></item></标题>'),
      'rules/新闻.frame.gem.xslt': stylesheet('<评论><item><文字><xsl:value-of select="//p"/></文字></item></评论>'),
      'rules/新闻.default.gem.xml': gbk(`<geometa-extraction-mapping><theme>新闻</theme>
        <transform><template>新闻.default.gem.xslt</template></transform>
        <transform><template>新闻.frame.gem.xslt<context>//iframe</context></template></transform></geometa-extraction-mapping>`),
      'rules/新闻.default.sce.xml':
        gbk(`<spider-clue-extraction><theme>新闻</theme><scope><path-type>a</path-type><path>//a</path>
        <clue-type>inthread</clue-type><target-theme><name>新闻</name></target-theme></scope></spider-clue-extraction>`),
      'rules/新闻.default.dsd.xml': gbk(`<geometa-data-schema><theme>新闻</theme><gem>新闻.default.gem.xml</gem>
        <sce>新闻.default.sce.xml</sce><exist><path>//h1</path></exist></geometa-data-schema>`),
    };
    const page = (title, next) => `<meta charset=utf-8><h1>${title}</h1><iframe src=/f></iframe>${links(next)}`;
    const site = await startSite({
      '/': page('一', '/2'),
      '/2': page('二', '/3'),
      '/3': 'no title',
      '/f': '<p>好</p>',
    });
    const job = await makeScrapingJob([ruleFilesTheme('rules', '/')], { seeds: [site.url()], files });
    await job.crawl();
    expect(resultsIn(job.path('records'), '新闻').map((result) => [itemsOf(result.标题), itemsOf(result.评论)])).to.eql(
      ['一', '二'].map((title) => [[{ 文字: title }], [{ 文字: '好' }]]),
    );
    expect(job.read('latest/logs/scraper.log')).to.include('/3 no result: the page does not fit //h1');
  });

  it('leads from nothing to a CSV as the guide says, and gives the same from the WARCs', async () => {
    const guide = readFileSync(new URL('../../docs/datascraper.md', import.meta.url), 'utf8');
    const books = (...titles) =>
      titles.map((title, at) => `<li class=book><h2> ${title}\n</h2><a href="b${at}.html">x</a>`).join('');
    const site = await startSite({
      '/catalogue/': `${books('One', '=Two')}<a rel=next href="?p=2">more</a>`,
      '/catalogue/?p=2': books('Three, too'),
    });
    const job = await makeJob({
      seeds: [site.url('/catalogue/', '127.0.0.1')],
      beans: guide.split('```xml')[1].split('```')[0],
      after: { fetchHttp: 'scraper' },
    });
    const url = (path) => site.url(`/catalogue/${path}`, '127.0.0.1');

    const tried = await inheritrix(['scrape', url(''), '--theme', job.folder]);
    expect(tried.stdout).to.include('<title>One</title>');
    expect(tried.stderr).to.equal(`clue: ${url('?p=2')} with the theme catalogue\n`);
    expect(job.list()).to.eql(['crawler-beans.cxml', 'seeds.txt']);

    await job.crawl();
    await inheritrix(['records', 'records', '--format', 'csv', '--out', 'tables'], { cwd: job.folder });
    const table = [
      'theme,bucket,clueid,fullpath,title,link',
      `catalogue,book,1,${url('')},One,${url('b0.html')}`,
      `catalogue,book,1,${url('')},'=Two,${url('b1.html')}`,
      `catalogue,book,1,${url('?p=2')},"Three, too",${url('b0.html')}`,
      '',
    ].join('\r\n');
    expect(job.read('tables/book.csv')).to.equal(`\ufeff${table}`);

    const asked = site.requests.length;
    const again = await inheritrix(['scrape', ...job.warcFiles(), '--theme', job.folder, '--out', job.path('again')]);
    expect(again.stdout).to.include('Result files: 2');
    expect((await inheritrix(['records', job.path('again')])).stdout).to.equal(table);
    const one = await inheritrix(['scrape', job.path('latest'), '--theme', job.folder, '--url', url('?p=2')]);
    expect(one.stdout).to.include('Three, too');
    expect(site.requests).to.have.length(asked);
  });
});
