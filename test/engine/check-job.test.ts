import { readdirSync, renameSync } from 'node:fs';
import { expect } from 'chai';
import { checkJob } from '../../src/engine/index.js';
import { ADDED_LINE, beanXml, check, jobFolder, load, texts } from './profile-job.js';

describe('checkJob', function () {
  this.timeout(20_000);

  it('passes a sound job, and writes nothing', async () => {
    const folder = jobFolder();
    expect(await checkJob(folder)).to.eql({ loads: true, launches: true, errors: [], warnings: [], notes: [] });
    expect(readdirSync(folder)).to.have.members(['crawler-beans.cxml', 'seeds.txt']);
  });

  it('finds limits, checkpoints and disk watch in a config that is all lazy, and names what stays idle', async () => {
    const spec = {
      beans: beanXml('monitor', 'org.archive.crawler.monitor.DiskSpaceMonitor'),
      edit: (config) => config.replace('<beans', '<beans default-lazy-init="true"'),
      set: { 'crawlLimiter.maxDocumentsDownload': '100' },
    };
    const { bean } = await load(spec);
    expect(bean('crawlLimiter').maxDocumentsDownload.value).to.equal(100);
    expect(['checkpointService', 'monitor', 'crawlController'].filter((name) => !bean(name))).to.eql([]);
    expect((await check(spec)).warnings.map((warning) => warning.bean)).to.eql(['actionDirectory']);
  });

  for (const [what, set, words] of [
    ['contact URL', { 'metadata.operatorContactUrl': 'ENTER_ONE' }, /operatorContactUrl, now "ENTER_ONE"/],
    ['seeds file', { 'seeds.textSource.path': 'none.txt' }, /there is no seeds file .*none\.txt/],
  ] as const) {
    it(`takes a missing ${what} for a warning that stops a launch`, async () => {
      const verdict = await check({ set });
      expect(verdict).to.include({ loads: true, launches: false });
      expect(verdict.warnings).to.have.length(1);
      expect(verdict.warnings[0].message).to.match(words);
    });
  }

  it("finds a folder's only config, also if it is named .xml", async () => {
    const folder = jobFolder();
    renameSync(`${folder}/crawler-beans.cxml`, `${folder}/template.xml`);
    expect(await checkJob(folder)).to.include({ launches: true });
  });

  it('warns of other missing files, and notes settings without a meaning', async () => {
    const verdict = await check({ set: { 'acceptSurts.surtsSourceFile': 'surts.txt', 'bdb.cachePercent': '60' } });
    expect(verdict.launches).to.equal(true);
    expect(verdict.warnings).to.have.length(1);
    expect(verdict.warnings[0].message).to.match(/there is no file .*surts\.txt/);
    expect(verdict.notes.map(({ kind }) => kind)).to.eql(['ignored']);
  });

  it('names the lines of lists that a launch would pass over', async () => {
    const { warnings } = await check({
      set: { 'acceptSurts.surtsSourceFile': 'surts.txt', 'cookieStore.cookiesLoadFile': 'cookies.txt' },
      files: { 'seeds.txt': 'a.test\n+http://(test,\n"b.test"\n', 'surts.txt': 'a b\n', 'cookies.txt': '\na=b\n' },
    });
    const places = warnings.map(({ message }) => /\w+\.txt[,:] line \d/.exec(message)?.[0]);
    expect(places).to.have.members(['seeds.txt, line 3', 'surts.txt, line 1', 'cookies.txt: line 2']);
  });

  it('warns of a seeds file without a seed', async () => {
    expect(texts((await check({ files: { 'seeds.txt': '# none\n' } })).warnings).join()).to.include('holds no seed');
  });

  it('names each unknown class with its line, also inside another', async () => {
    const { errors } = await check({
      beans: '<bean class="x.Outer"><property name="a">\n<bean class="org.archive.Inner"/></property></bean>',
    });
    expect(errors.map(({ className, line }) => [className, line])).to.eql([
      ['x.Outer', ADDED_LINE],
      ['org.archive.Inner', ADDED_LINE + 1],
    ]);
  });

  it('refuses a Groovy config', async () => {
    const folder = jobFolder({ files: { 'crawler-beans.groovy': 'beans {}' } });
    expect((await checkJob(`${folder}/crawler-beans.groovy`)).errors[0].message).to.include('Groovy');
  });

  describe('on a template', () => {
    for (const marker of ['${name}', '%{NAME}', '{{ name }}', '@NAME@', 'REPLACE_NAME', 'NAME_PLACEHOLDER']) {
      it(`warns of ${marker} in a text, and refuses it as a number`, async () => {
        const hint = `${marker} looks like a marker`;
        const asText = await check({ set: { 'metadata.jobName': `job-${marker}` } });
        expect(asText.launches).to.equal(true);
        expect(texts(asText.warnings).join()).to.include(hint);
        const asNumber = await check({ set: { 'frontier.maxRetries': marker } });
        expect(texts(asNumber.errors).join()).to.include(hint);
        expect(asNumber.warnings).to.eql([]);
      });
    }

    it('finds the line of a marker in a long value, even of an unknown class', async () => {
      const { warnings } = await check({ beans: beanXml('a', 'x.A', { seeds: '<value>\n# ${no}\n${URL}</value>' }) });
      expect(warnings.map(({ line, remedy }) => [line, remedy.split(' ')[0]])).to.eql([[ADDED_LINE + 2, '${URL}']]);
    });

    it('does not take a marker for a class, nor a variable for a marker', async () => {
      const { errors, warnings } = await check({
        beans: beanXml('a', 'org.archive.${rule}'),
        set: { 'warcWriter.template': '${prefix}-${serialno}', 'metadata.userAgentTemplate': '@OPERATOR_CONTACT_URL@' },
      });
      expect(errors.map(({ className, remedy }) => [className, remedy.split(' ')[0]])).to.eql([[undefined, '${rule}']]);
      expect(warnings).to.eql([]);
    });
  });
});
