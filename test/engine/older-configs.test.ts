import { expect } from 'chai';
import { classNameOf } from '../../src/container/index.js';
import { RobotsTxt } from '../../src/crawl/index.js';
import { builtInRegistry } from '../../src/engine/index.js';
import {
  LEFT_OUT_CLASSES,
  MACHINERY_CLASSES,
  OLDER_CLASSES,
  OLDER_PROPERTIES,
} from '../../src/engine/older-configs/older-names.js';
import { crawlUri } from '../support/contexts.js';
import { ADDED_LINE, beanXml, check, load, texts } from './profile-job.js';

const MODULES = 'org.archive.modules.';
const sheet = (key, value) =>
  beanXml('older', 'org.archive.spring.Sheet', { map: `<map><entry key="${key}" value="${value}"/></map>` });

describe('an older config', function () {
  this.timeout(20_000);

  for (const className of [...Object.keys(OLDER_CLASSES), ...MACHINERY_CLASSES]) {
    it(`loads ${className.replace(/.*\./, '')} with a note`, async () => {
      const { errors, warnings, notes } = await check({
        beans: `<bean id="old" class="${className}" autowire-candidate="false"/>`,
      });
      expect(texts(errors)).to.eql([]);
      expect([...warnings, ...notes].map(({ bean, line }) => [bean, line])).to.eql([['old', ADDED_LINE]]);
    });
  }

  for (const { owners, name, fate } of OLDER_PROPERTIES.filter(({ fate }) => 'dropped' in fate)) {
    it(`says that ${name} has no meaning`, async () => {
      const beans = owners.map((owner, n) =>
        beanXml(`old${n}`, owner, { [name]: '1' }).replace('<bean', '$& autowire-candidate="false"'),
      );
      const { errors, notes } = await check({ beans: beans.join('\n') });
      expect(texts(errors)).to.eql([]);
      expect(notes.filter(({ message }) => message.endsWith(fate['dropped']))).to.have.length(owners.length);
    });
  }

  it('gives its cookie storage to the fetcher', async () => {
    const { bean } = await load({
      edit: (config) =>
        config
          .replace(/"cookieStore"(.*)BdbCookieStore/, '"cookieStorage"$1BdbCookieStorage')
          .replace('FetchHTTP"/>', 'FetchHTTP"><property name="cookieStorage" ref="cookieStorage"/></bean>'),
    });
    expect(classNameOf(bean('cookieStorage'))).to.equal(`${MODULES}fetcher.BdbCookieStore`);
    expect(bean('fetchHttp').cookieStore.value).to.equal(bean('cookieStorage'));
  });

  it('has pauseAtFinish read as runWhileEmpty, unless that is set too', async () => {
    const old = { 'crawlController.pauseAtFinish': 'true' };
    expect((await load({ set: old })).bean('crawlController').runWhileEmpty.value).to.equal(true);
    const { bean, notes } = await load({ set: { ...old, 'crawlController.runWhileEmpty': 'false' } });
    expect(bean('crawlController').runWhileEmpty.value).to.equal(false);
    expect(notes[0].message).to.include('gives way to runWhileEmpty');
  });

  it('gives way to the command line, whichever of them has the older name', async () => {
    const { bean } = await load({
      edit: (config) =>
        config.replace(
          'metadata.operatorContactUrl=',
          'metadata.robotsHonoringPolicy.type=IGNORE\ncrawlController.runWhileEmpty=false\n$&',
        ),
      set: { 'metadata.robotsPolicyName': 'obey', 'crawlController.pauseAtFinish': 'true' },
    });
    expect([bean('metadata').robotsPolicyName.base, bean('crawlController').runWhileEmpty.value]).to.eql([
      'obey',
      true,
    ]);
  });

  it('takes the policy that the command line names last', async () => {
    const set = { 'metadata.robotsPolicyName': 'obey', 'metadata.robotsHonoringPolicy.type': 'IGNORE' };
    const policy = (await load({ set })).bean('metadata').robotsPolicyFor(crawlUri('http://site.test/'));
    expect(policy.type.value).to.equal('IGNORE');
  });

  it('has a suffix read as a template', async () => {
    const { bean } = await load({
      beans: beanXml('w', `${MODULES}writer.WARCWriterProcessor`, { suffix: '${HOSTNAME}' }),
    });
    expect(bean('w').template.value).to.equal('${prefix}-${timestamp14}-${serialno}-${heritrix.hostname}');
  });

  it("has a LinksScoper's properties moved to today's beans", async () => {
    const properties = { seedsRedirectNewSeeds: 'false', preferenceDepthHops: '3' };
    const { bean } = await load({ beans: beanXml('l', 'org.archive.crawler.postprocessor.LinksScoper', properties) });
    expect(bean('candidates').seedsRedirectNewSeeds.base).to.equal(false);
    expect(bean('preparer').preferenceDepthHops.base).to.equal(3);
  });

  it("keeps a LinksScoper's property in its sheet", async () => {
    const { bean } = await load({
      beans:
        beanXml('l', 'org.archive.crawler.postprocessor.LinksScoper', {}) + sheet('l.seedsRedirectNewSeeds', 'false'),
    });
    expect(bean('candidates').seedsRedirectNewSeeds).to.include({ base: true, isClearedBySheet: true });
  });

  it('is renewed in parents and sheets too', async () => {
    const parent = '<bean id="p" abstract="true"><property name="holdQueues" value="true"/></bean>';
    const { notes } = await load({
      beans: parent + '\n' + sheet('frontier.holdQueues', 'false'),
      edit: (config) => config.replace('id="frontier"', '$& parent="p"'),
    });
    expect(notes.map(({ kind, line }) => [kind, line])).to.eql([
      ['ignored', ADDED_LINE],
      ['ignored', ADDED_LINE + 1],
    ]);
  });

  for (const [type, allowed] of Object.entries({
    CLASSIC: ['/c'],
    IGNORE: ['/a', '/b', '/c'],
    CUSTOM: ['/a', '/b'],
    MOST_FAVORED: ['/b', '/c'],
  })) {
    it(`keeps a RobotsHonoringPolicy of the type ${type}`, async () => {
      const customRobots = '<value>User-agent: *\nDisallow: /c</value>';
      const policy = beanXml('policy', `${MODULES}net.RobotsHonoringPolicy`, { type, customRobots });
      const { bean } = await load({
        edit: (config) =>
          config.replace(
            /<bean id="metadata".*/,
            beanXml('metadata', `${MODULES}CrawlMetadata`, { robotsHonoringPolicy: policy }),
          ),
      });
      const robots = RobotsTxt.parse('User-agent: friend\nDisallow: /a\n\nUser-agent: *\nDisallow: /a\nDisallow: /b\n');
      const allows = (path) => {
        const uri = crawlUri(`http://site.test${path}`);
        return bean('metadata').robotsPolicyFor(uri).allows('us', uri, robots);
      };
      expect(['/a', '/b', '/c'].filter(allows)).to.eql(allowed);
    });
  }

  it('is stopped with a remedy by each class that is left out', async () => {
    const leftOut = Object.entries(LEFT_OUT_CLASSES).filter(([name]) => !builtInRegistry().find(name));
    const { errors } = await check({ beans: leftOut.map(([name]) => `<bean class="${name}"/>`).join('\n') });
    expect(errors.map(({ remedy }) => remedy)).to.eql(leftOut.map(([, remedy]) => remedy));
  });
});
