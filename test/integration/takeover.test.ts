import { writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { inheritrix, links, makeJob, startSite } from './support/index.js';

const JOURNAL = 'logs/frontier.recover.gz';
const LOG = 'logs/crawl.log';
const MISSING = 'An earlier log is missing';

/** Writes logs in which each path stands for that URL of the site. */
function logsOf(site) {
  const text = (lines) => lines.map((line) => `${line.replace(/(?<= )\/\S*/g, (path) => site.url(path))}\n`).join('');
  const logLine = (minute) => (line) => {
    const [status, url, hops = '-', via = '-', notes = '-'] = line.split(' ');
    return `2024-01-31T10:${minute}:00.000Z ${status} 1 ${url} ${hops} ${via} text/html #001 - - - ${notes}`;
  };
  return {
    journal: (...lines) => gzipSync(text(lines)),
    log: (minute, ...lines) => text(lines.map(logLine(minute))),
  };
}

async function imported(job, ...args) {
  const { code, output } = await inheritrix(['import', job.folder, ...args], { cwd: job.folder });
  expect(code, output).to.equal(0);
  return output;
}

async function finished(site, files, { sources = ['old'], ...spec } = {}) {
  const job = await makeJob({ seeds: [site.url()], files, ...spec });
  const output = await imported(job, ...sources);
  await job.crawl();
  return { job, output };
}

describe('taking over a Heritrix crawl', function () {
  this.timeout(60_000);

  describe('with sitemaps', () => {
    const marked = (job) => job.read(`latest/${LOG}`).match(/(?<=:\d{2,5})\/\S*(?= \S*M .*isSitemap)/g);
    async function sitemapSite() {
      const packed = (root, entry, ...paths) => ({
        headers: { 'Content-Type': 'application/x-gzip' },
        body: gzipSync(
          `<?xml version="1.0"?><${root} xmlns="http://www.sitemaps.org/schemas/sitemap/0.9">` +
            `${paths.map((path) => `<${entry}><loc>${site.url(path)}</loc></${entry}>`).join('')}</${root}>`,
        ),
      });
      const site = await startSite(({ path }) => {
        if (path === '/robots.txt')
          return { headers: { 'Content-Type': 'text/plain' }, body: `Sitemap: ${site.url('/index')}\n` };
        if (path === '/index') return packed('sitemapindex', 'sitemap', '/a.xml.gz');
        return /^\/(a\.xml\.gz|b|c)$/.test(path) ? packed('urlset', 'url', `/in-${path[1]}`) : 'page';
      });
      return site;
    }

    it('tells queued sitemaps from their pages by the referrer, a logged sibling, or else the name', async () => {
      const site = await sitemapSite();
      const { journal, log } = logsOf(site);
      const done = ['/', '/index PM /robots.txt', '/i PM /robots.txt', '/set PMM /i', '/p PMMM /set'];
      const queued = ['/b PM /robots.txt', '/c PMM /i', '/feed.xml PMMM /set', '/a.xml.gz PMM /index', '/q PMM /index'];
      const { job } = await finished(site, {
        [`old/${JOURNAL}`]: journal(
          ...[...done, ...queued].map((uri) => `F+ ${uri}`),
          ...done.map((uri) => `Fs ${uri}`),
        ),
        [`old/${LOG}`]: log('00', '200 /', '200 /set PMM /i isSitemap', '200 /p PMMM /set'),
      });
      expect(marked(job)).to.have.members(['/a.xml.gz', '/b', '/c']);
      expect(site.paths()).to.include.members(['/in-a', '/in-b', '/in-c', '/feed.xml', '/q']);
    });

    it('marks those that only the WARCs know', async () => {
      const site = await sitemapSite();
      const first = await makeJob({ seeds: [site.url()] });
      await first.crawl();
      writeFileSync(first.path(`latest/${JOURNAL}`), '');
      const log = first.read(`latest/${LOG}`);
      for (const lost of [/.*(a\.xml|\/index).*\n/g, /.*a\.xml.*\n/g]) {
        writeFileSync(first.path(`latest/${LOG}`), log.replace(lost, ''));
        site.requests.length = 0;
        await finished(site, {}, { sources: [first.path('latest')] });
        expect(site.paths()).to.include('/in-a');
      }
    });
  });

  describe('of several launches', () => {
    const FIRST = ['F+ /', 'F+ /a L /', 'F+ /b L /', 'F+ /c L /', 'Fs /'];
    const PART = '.cp00001-20240131100100';

    it('warns of a missing launch, also if the recovery log is empty', async () => {
      const { journal, log } = logsOf(await startSite({}));
      const job = await makeJob({
        files: {
          [`1/${JOURNAL}`]: journal(...FIRST),
          [`2/${JOURNAL}`]: journal('Fs /a L /'),
          [`3/${JOURNAL}`]: '',
          [`3/${LOG}`]: log('05', '200 /a L /'),
        },
      });
      expect(await imported(job, '2')).to.include(MISSING);
      expect(await imported(job, '3')).to.include(MISSING);
      expect(await imported(job, '1', '2')).not.to.include(MISSING);
      expect((await inheritrix(['import', job.folder, job.folder])).stderr).to.include('Name each launch');
    });

    it('misses none where an action file has queued the first URI', async () => {
      const { journal, log } = logsOf(await startSite({}));
      const files = {};
      for (const kind of ['schedule', 'recover', 'include']) {
        files[`${kind}/${JOURNAL}`] = '';
        files[`${kind}/${LOG}`] = log('05', '200 /robots.txt LP /a', '200 /a L /');
        files[`${kind}/actions-done/1.a.${kind}.gz`] = journal('F+ /a L /');
      }
      const job = await makeJob({ files });
      expect(await imported(job, 'schedule')).not.to.include(MISSING);
      expect(await imported(job, 'recover')).not.to.include(MISSING);
      expect(await imported(job, 'include')).to.include(MISSING);
    });

    it('says what becomes of a waiting import', async () => {
      const { journal } = logsOf(await startSite({}));
      const job = await makeJob({ seeds: [], files: { open: journal(...FIRST), ended: journal('F+ /', 'Fs /') } });
      expect(await imported(job, 'open')).not.to.include('waiting import');
      expect(await imported(job, 'open')).to.include('replaces the waiting import');
      expect(await imported(job, 'ended')).to.include('still finishes the one imported');
    });

    it('takes the earlier parts of a log that is named, but not those of another launch', async () => {
      const site = await startSite({});
      const { journal } = logsOf(site);
      const files = {
        [`${JOURNAL}.cp00001-20230101000000`]: journal('F+ /other L /'),
        [`${JOURNAL}.20230101000100`]: journal('F+ /another L /'),
        [JOURNAL + PART]: journal(...FIRST),
        [JOURNAL]: journal('Fs /a L /'),
      };
      await finished(site, files, { sources: [JOURNAL] });
      expect(site.paths()).to.eql(['/b', '/c']);
    });

    for (const [by, early, late] of [
      ['crawl.log', 'z', 'a'],
      ['folder name', 'z/20240131100000', 'a/20240131100500'],
    ]) {
      it(`orders them by the time in their ${by}`, async () => {
        const site = await startSite({});
        const { journal, log } = logsOf(site);
        const logs = { [`z/${LOG}`]: log('00', '200 /'), [`a/${LOG}`]: log('05', '200 /a L /') };
        const files = { [`${late}/${JOURNAL}`]: journal('Fs /a L /'), [`${early}/${JOURNAL}`]: journal(...FIRST) };
        await finished(site, { ...files, ...(by === 'crawl.log' && logs) }, { sources: [late, early] });
        expect(site.paths()).to.eql(['/b', '/c']);
      });
    }

    it('tells them apart in a shared folder', async () => {
      const site = await startSite({});
      const { journal, log } = logsOf(site);
      const { output } = await finished(site, {
        [`old/${JOURNAL}.20240131100030`]: journal(...FIRST),
        [`old/${LOG}.20240131100029`]: log('00', '200 /'),
        [`old/${JOURNAL}.cp00001-20240131100600`]: journal('Fi /', 'F+ /a L /', 'F+ /b L /', 'F+ /c L /', 'Fs /a L /'),
        [`old/${LOG}.cp00001-20240131100600`]: log('05', '200 /a L /'),
        [`old/${JOURNAL}`]: journal('Fs /b L /'),
        [`old/${LOG}`]: log('07', '200 /b L /'),
      });
      expect(site.paths()).to.eql(['/c']);
      expect(output).to.include('taken as one crawl').and.not.include(MISSING);
    });
  });

  it('repeats fetches that the stop cut off, but no other failure or mere log line, and skips an index', async () => {
    const site = await startSite({});
    const { journal, log } = logsOf(site);
    const pages = ['/cut', '/killed', '/broken'];
    const { output } = await finished(site, {
      [`old/${JOURNAL}`]: journal('F+ /', 'Fs /', ...pages.flatMap((path) => [`F+ ${path} L /`, `Ff ${path} L /`])),
      [`old/${LOG}`]: log(
        '00',
        `204 youtube-dl:${site.url()} I / youtube-dl:`,
        '200 /',
        '-5 /cut L / err=java.lang.InterruptedException,2t',
        '-7000 /killed L /',
        '-5 /broken L / err=java.lang.NullPointerException',
      ),
      'old/indexes/index.cdx': `key 20200101000000 ${site.url()} text/html 200 ${'A'.repeat(32)} - - 10 0 old.warc.gz\n`,
    });
    expect(output).to.include('Queued     2 URIs').and.include('1 indexes');
    expect(site.paths()).to.eql(['/cut', '/killed']);
  });

  describe('with a form login', () => {
    const LOGIN = {
      beans: `<bean id="forms" class="org.archive.modules.forms.ExtractorHTMLForms"/>
        <bean id="login" class="org.archive.modules.forms.FormLoginProcessor">
          <property name="loginUsername" value="u"/><property name="loginPassword" value="p"/></bean>`,
      after: { extractorCss: 'forms', extractorSwf: 'login' },
    };
    const SENT = ['F+ /', 'F+ /login R /', 'Fs /', 'F+ /login RS /login', 'Fs /login R /'];
    const DONE = [...SENT, 'F+ /in RSR /login', 'Fs /login RS /login', 'Fs /in RSR /login'];
    const loginSite = () =>
      startSite(({ path, method }) => {
        if (method === 'POST') return { status: 302, headers: { Location: '/in' } };
        if (path === '/in') return { headers: { 'Set-Cookie': 'in=1' } };
        return path === '/login' ? '<form method="post"><input name="u"><input type="password" name="p"></form>' : '';
      });

    for (const [state, lines] of Object.entries({ queued: SENT, finished: DONE })) {
      it(`repeats one that was ${state}, before the other pages`, async () => {
        const site = await loginSite();
        await finished(site, { old: logsOf(site).journal(...lines, 'F+ /secret RL /login') }, LOGIN);
        const requests = site.requests.filter(({ path }) => !/robots|favicon/.test(path));
        expect(requests.map(({ method, path }) => method + path)).to.eql([
          'GET/login',
          'POST/login',
          'GET/in',
          'GET/secret',
        ]);
        expect(requests.at(-1).headers.cookie).to.equal('in=1');
      });
    }

    it('after a crash, sends the form only if the logs leave something to do, and never as a GET', async () => {
      const site = await startSite(({ path, method }) => {
        if (method === 'POST') return { status: 302, headers: { Location: '/in', 'Set-Cookie': 'in=1' } };
        if (path === '/in') return links('/secret');
        return path === '/'
          ? '<form method="post" action="/send"><input name="u"><input type="password" name="p">'
          : '';
      });
      const first = await makeJob({ seeds: [site.url()], ...LOGIN });
      await first.crawl();
      writeFileSync(first.path(`latest/${JOURNAL}`), '');
      expect(await imported(first, 'latest')).to.include('Nothing is left');
      const log = first.read(`latest/${LOG}`);
      for (const lost of [/.*\/(send|in) .*\n/g, /.*\/secret .*\n/g]) {
        writeFileSync(first.path(`latest/${LOG}`), log.replace(lost, ''));
        site.requests.length = 0;
        await finished(site, {}, { sources: [first.path('latest')], ...LOGIN });
        const requests = site.requests.filter(({ path }) => !/robots|favicon/.test(path));
        expect(requests.map(({ method, path }) => method + path)).to.eql(['GET/', 'POST/send', 'GET/in', 'GET/secret']);
      }
    });

    it('repeats only those whose host or prefix has URIs left, even if they share an action', async () => {
      const { journal } = logsOf(await startSite({}));
      const logins = ['a.x', 'b.x', 'c.x', 'd.y']
        .map((host) => `http://${host}.test/`)
        .flatMap((page) => [page, `http://sso.test/ S ${page}`])
        .flatMap((uri) => [`F+ ${uri}`, `Fs ${uri}`]);
      const files = { old: journal(...logins, 'F+ https://a.x.test:8/p L /', 'F+ http://b.x.test/p L /') };
      const prefix = '<property name="applicableSurtPrefix" value="http://(test,x,"/></bean>';
      for (const [beans, count] of [
        [LOGIN.beans, 2],
        [LOGIN.beans.replace('</bean>', prefix), 3],
      ]) {
        const job = await makeJob({ seeds: [], files, ...LOGIN, beans });
        expect(await imported(job, 'old')).to.include(` ${count} of them are pages with a form`);
      }
    });

    it('does not repeat it if nothing else is left', async () => {
      const site = await loginSite();
      const job = await makeJob({ seeds: [site.url()], files: { old: logsOf(site).journal(...DONE) }, ...LOGIN });
      expect(await imported(job, 'old')).to.include('Nothing is left');
    });
  });

  describe('with done action files', () => {
    it('acts on the URIs that a crash has kept out of the logs', async () => {
      const site = await startSite({ '/new': links('/included', '/recovered') });
      const { journal, log } = logsOf(site);
      await finished(site, {
        [`old/${JOURNAL}`]: '',
        [`old/${LOG}`]: log('00', '404 /', '404 /logged L /'),
        'old/actions-done/1.a.include.gz': journal('F+ /included'),
        'old/actions-done/2.a.schedule.gz': journal('F+ /logged', 'F+ /new', 'F+ /included', 'F+ /bad hops?'),
        'old/actions-done/3.a.s.force.gz': journal('F+ /forced', `F+ ${site.url('/out', 'other.test')}`),
        'old/actions-done/4.a.recover.gz': journal('F+ /recovered L /', 'F+ /left L /', 'Fs /recovered L /'),
        'old/actions-done/5.a.s.include.gz': journal('F+ /seen', `F+ ${site.url('/unseen', 'other.test')}`),
        'old/actions-done/6.a.schedule.gz': journal('F+ /seen', `F+ ${site.url('/unseen', 'other.test')}`),
      });
      expect(site.paths()).to.have.members(['/new', '/forced', '/left', '/unseen']);
    });

    it('makes no seed of a scheduled URI in any spelling', async () => {
      const site = await startSite({ '/': links('/a') });
      const plain = site.url('/', 'plain.test');
      await finished(site, {
        'old/actions-done/1.a.schedule': `F+ ${plain.toUpperCase().slice(0, -1)}\n`,
        [`old/${JOURNAL}`]: gzipSync(`F+ ${plain}  \n`),
      });
      expect(site.paths('plain.test')).to.eql(['/']);
    });
  });
});
