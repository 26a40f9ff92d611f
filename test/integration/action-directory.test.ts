import { appendFileSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import { gunzipSync, gzipSync } from 'node:zlib';
import { expect } from 'chai';
import { links, makeJob, startSite, until } from './support/index.js';

const settings = {
  'actionDirectory.initialDelaySeconds': 0,
  'actionDirectory.delaySeconds': 1,
  'crawlController.runWhileEmpty': true,
};
const isThrough = (job) => job.list('action').join() === 'done' && / EMPTY \d+\n$/.test(job.read('job.log'));

describe('the action directory', function () {
  this.timeout(60_000);

  it('acts on each kind of file in the order of their names', async () => {
    const site = await startSite(({ host, path }) =>
      host === 'new.test' && path === '/' ? links('/a', '/no/') : 'page',
    );
    const line = (tag, path, host?) => `${tag} ${site.url(path, host)} L ${site.url()}\r\n`;
    const files = {
      'action/1.include': line('Fs', '/included'),
      'action/2.recover.gz': gzipSync(
        line('F+', '/done') + line('F+', '/failed') + line('Fs', '/done') + line('Ff', '/failed'),
      ),
      'action/3.schedule': Buffer.from(`\ufeff${line('F+', '/included')}${site.url('/bare')}\r\nF+ a b\r\n`, 'utf16le'),
      'action/4.s.schedule': line('F+', '/in') + line('F+', '/out', 'other.test'),
      'action/5.force': line('F+', '/'),
      'action/6.seeds.gz': gzipSync(`${site.url('/', 'new.test')}\n-${site.url('/no/', 'new.test')}`),
      'action/7.txt': 'notes\n',
    };
    const job = await makeJob({ seeds: [site.url()], settings, files });
    const run = job.start();
    await until(() => isThrough(job));
    await run.kill('SIGINT');
    expect(site.paths('site.test')).to.have.members(['/', '/failed', '/bare', '/in', '/']);
    expect([site.paths('other.test'), site.paths('new.test')]).to.eql([[], ['/', '/a']]);
    expect(job.read('job.log')).to.include('3.schedule:3 is skipped').and.include('7.txt was not acted on');
    expect(job.list('latest/actions-done').map((name) => name.replace(/^\d{17}\./, 'action/'))).to.eql(
      Object.keys(files),
    );
    expect(job.list('action/done')).to.eql(job.list('latest/actions-done'));
  });

  it('waits for a file that is still being copied in', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings, files: { 'action/list.schedule': `F+ ${site.url('/ha')}` } });
    const run = job.start();
    await run.printed('Launched');
    job.write('action/.other.seeds.Xy12', `${site.url('/hidden')}\n`);
    await sleep(1500);
    appendFileSync(job.path('action/list.schedule'), 'lf\n');
    await until(() => site.paths().length > 0 && job.list('action/done').length > 0);
    await run.kill('SIGINT');
    expect(site.paths()).to.eql(['/half']);
    expect(job.list('action')).to.eql(['.other.seeds.Xy12', 'done']);
  });

  it('goes on within a long file after a stop, a kill and an earlier file, and acts on each line once', async () => {
    const count = 200_000;
    const list = Array.from({ length: count }, (_, n) => `F+ http://nowhere.invalid/${n}\n`).join('');
    const job = await makeJob({
      settings: { ...settings, 'frontier.queueTotalBudget': 0 },
      files: { 'action/long.force': list },
    });
    const starts = () => job.read('job.log').split(/Acting on .*long/).length - 1;
    for (const [at, signal] of ['SIGINT', 'SIGKILL'].entries()) {
      const run = job.start();
      await until(() => starts() > at);
      await sleep(at * 300);
      await run.kill(signal);
      if (at === 0) expect(job.list('action')).to.eql(['long.force']);
    }
    job.write('action/earlier.include', 'http://elsewhere.invalid/\n');
    const run = job.start();
    await until(() => isThrough(job));
    await run.kill('SIGINT');
    const journal = gunzipSync(readFileSync(job.path('latest/logs/frontier.recover.gz'))).toString();
    expect(journal.match(/^F\+ /gm).length).to.equal(count);
  });

  it('makes the folder for done files again if it was removed', async () => {
    const job = await makeJob({ settings });
    job.start();
    await until(() => job.list('latest').includes('actions-done'));
    rmSync(job.path('latest/actions-done'), { recursive: true });
    job.write('action/list.include', 'http://nowhere.invalid/\n');
    await until(() => isThrough(job));
    expect(job.list('latest/actions-done').join()).to.match(/^\d{17}\.list\.include$/);
  });

  it('acts once on a file that cannot be moved, again when it changes, goes on to later files, and moves it when it can', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings });
    const run = job.start();
    await until(() => job.list('latest').includes('actions-done'));
    rmSync(job.path('latest/actions-done'), { recursive: true });
    job.write('latest/actions-done', 'in the way');
    const names = ['1.force', '2.js', '3.force', '1.force', '2.js'];
    const alerts = () => run.result.stderr.match(/\d\.\w+(?= could not be moved)/g) ?? [];
    for (const [at, name] of names.entries()) {
      job.write(
        `action/${name}`,
        name.endsWith('.js') ? `throw new Error('broken ${at}')\n` : `${site.url(`/${at}`)}\n`,
      );
      await until(() => alerts().length > at);
    }
    await until(() => site.paths().length >= 3);
    expect(alerts()).to.eql(names);
    await run.printed('broken 4');
    rmSync(job.path('latest/actions-done'));
    await until(() => isThrough(job));
    // The repair may have come in the middle of a look, which leaves some results to the next one.
    await run.kill('SIGINT');
    expect(site.paths()).to.eql(['/0', '/2', '/3']);
    const moved = job.list('latest/actions-done').map((name) => name.replace(/^\d{17}\./, ''));
    expect(moved).to.eql(['2.js.exception', '3.force', '1.force', '2.js', '2.js.exception']);
  });

  it('passes over files that cannot be read, with one alert each, and acts on one that is repaired', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings, files: { 'action/3.force': `${site.url('/later')}\n` } });
    symlinkSync('1.js', job.path('action/1.js'));
    symlinkSync('../list', job.path('action/2.force'));
    const run = job.start();
    await until(() => site.paths().includes('/later'));
    job.write('list', `${site.url('/repaired')}\n`);
    await until(() => site.paths().includes('/repaired'));
    await run.kill('SIGINT');
    expect(run.result.stderr.match(/\d\.\w+(?= is passed over)/g)).to.eql(['1.js', '2.force']);
    expect(run.result.stderr).to.not.include('failed');
    expect(job.list('latest/reports')).to.include('crawl-report.txt');
  });

  it('keeps a list that a passing fault has stopped, with one alert, and acts on it after the repair', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings });
    const run = job.start();
    await until(() => / EMPTY /.test(job.read('job.log')));
    rmSync(job.path('scratch'), { recursive: true });
    job.write('scratch', 'in the way');
    job.write('action/1.seeds', `${site.url('/kept')}\n`);
    job.write('action/2.force', `${site.url('/later')}\n`);
    await until(() => site.paths().includes('/later') && job.read('job.log').split(/Acting on .*seeds/).length > 2);
    rmSync(job.path('scratch'));
    await until(() => site.paths().includes('/kept'));
    await run.kill('SIGINT');
    expect(run.result.stderr.match(/\d\.\w+(?= is passed over)/g)).to.eql(['1.seeds']);
  });

  it("acts once on a list though the scope's dump cannot be written, and warns of that", async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings });
    const run = job.start();
    await until(() => / EMPTY /.test(job.read('job.log')));
    rmSync(job.path('latest/surts.dump'));
    job.write('latest/surts.dump/in-the-way', '');
    job.write('action/1.seeds', `${site.url('/added')}\n`);
    await until(() => site.paths().includes('/added') && isThrough(job));
    const { stderr } = await run.kill('SIGINT');
    expect(stderr).to.contain("The seeds are added, but the scope's dump").and.not.contain('passed over');
  });

  it('goes on to later files when one is withdrawn', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({
      settings: { ...settings, 'actionDirectory.delaySeconds': 3600 },
      files: { 'action/1.force': 'half a line', 'action/2.force': `${site.url('/later')}\n` },
    });
    const run = job.start();
    await run.printed('Launched');
    await sleep(500);
    rmSync(job.path('action/1.force'));
    await until(() => site.paths().length > 0);
    await run.kill('SIGINT');
    expect(site.paths()).to.eql(['/later']);
  });

  it('warns of a list that is withdrawn between its passes', async () => {
    const list = Array.from({ length: 200_000 }, (_, n) => `Fs http://nowhere.invalid/${n}\n`).join('');
    const job = await makeJob({ settings, files: { 'action/1.recover': list } });
    const run = job.start();
    await until(() => job.read('job.log').includes('Acting on'));
    rmSync(job.path('action/1.recover'));
    await until(() => run.result.stderr.includes('1.recover'));
    await run.kill('SIGINT');
    expect(run.result.stderr).to.include('1.recover was withdrawn, and may have been used in part.');
  });

  it('takes the seeds of a list whose name is nearly as long as a name can be', async () => {
    const site = await startSite(() => 'page');
    const job = await makeJob({ settings, files: { [`action/${'x'.repeat(240)}.seeds`]: `${site.url('/seed')}\n` } });
    const run = job.start();
    await until(() => site.paths().length > 0);
    await run.kill('SIGINT');
    expect(site.paths()).to.eql(['/seed']);
  });

  it('warns of a file that the crawl ended too soon for', async () => {
    const job = await makeJob({ files: { 'action/late.seeds': 'a.test\n' } });
    expect((await job.crawl()).stderr).to.match(/ended before it had acted on .*late\.seeds/);
  });
});
