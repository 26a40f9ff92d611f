import { expect } from 'chai';
import iconv from 'iconv-lite';
import { makeJob, startSite } from './support/index.js';

const untidy = (text) => text.replaceAll('\n', '\r\n');
const FORMS = {
  'UTF-8 with a byte order mark and CRLF': { save: (text) => Buffer.from(`\ufeff${untidy(text)}`) },
  'UTF-16, as Notepad saves it': { save: (text) => iconv.encode(untidy(text), 'utf-16') },
  'UTF-16BE without a mark, and with CR': { save: (text) => iconv.encode(text.replaceAll('\n', '\r'), 'utf-16be') },
  'EUC-KR that is declared': { save: (text) => iconv.encode(text, 'euc-kr'), declared: 'EUC-KR' },
};

const configFile = (path, encoding) => `<bean class="org.archive.spring.ConfigFile">
  <property name="path" value="${path}"/><property name="encoding" value="${encoding}"/></bean>`;

/** A job in which every kind of file that people type has a part in the requests. */
async function jobSavedAs(save, declared = '') {
  const site = await startSite({
    '/%EC%8B%9C%EC%9E%91/': '<a href="/%EB%8D%94/a"><a href="/out"><a href="/%EB%8D%94/no">',
  });
  const head = `<?xml version="1.0" encoding="${declared || 'UTF-8'}"?>`;
  const files = {
    'seeds.txt': `# 씨앗\n\n  ${site.url('/시작/')} \t\n`,
    'surts.txt': `${site.url('/더/')}\n \n`,
    'cookies.txt': '# 쿠키\nsite.test\tTRUE\t/\tFALSE\t-1\tid\t007\n',
    'more.properties': '# 설정\nmetadata.operatorFrom=us@operator.test\nmetadata.operator=도서관\n',
    'more.xml': `${head}\n<beans xmlns="http://www.springframework.org/schema/beans">\n<!-- 규칙 -->
      <bean id="no" class="org.archive.modules.deciderules.MatchesRegexDecideRule">
      <property name="decision" value="REJECT"/><property name="regex" value=".*/(no|아니)"/></bean></beans>`,
  };
  const job = await makeJob({
    settings: { 'seeds.textSource.encoding': declared, 'metadata.organization': '국립' },
    after: { acceptSurts: 'no' },
    beans: `<import resource="more.xml"/>
      <bean class="org.springframework.beans.factory.config.PropertyOverrideConfigurer">
      <property name="location" value="more.properties"/><property name="fileEncoding" value="${declared}"/></bean>`,
    edit: (config) =>
      config
        .replace(/<\?xml.*/, head)
        .replace(
          'PrefixedDecideRule"/>',
          `PrefixedDecideRule"><property name="surtsSource">${configFile('surts.txt', declared)}</property></bean>`,
        )
        .replace(
          'CookieStore"/>',
          `CookieStore"><property name="cookiesLoadFile">${configFile('cookies.txt', declared)}</property></bean>`,
        ),
  });
  files['crawler-beans.cxml'] = job.read('crawler-beans.cxml');
  for (const [name, text] of Object.entries(files)) job.write(name, save(text, name));
  return { site, job };
}

describe('files as people save them', () => {
  for (const [form, { save, declared }] of Object.entries<any>(FORMS)) {
    it(`give the same crawl in ${form}`, async () => {
      const { site, job } = await jobSavedAs(save, declared);
      await job.crawl();
      expect(site.paths().map(decodeURI)).to.eql(['/시작/', '/더/a']);
      expect(site.requests.at(-1).headers).to.include({ cookie: 'id=007', from: 'us@operator.test' });
      const [info] = await job.records();
      expect(info.block.toString()).to.include('operator: 도서관\r\n').and.include('publisher: 국립\r\n');
      expect(job.read('latest/logs/alerts.log')).to.equal('');
    });
  }

  it('stop the launch by file and line in EUC-KR that is not declared', async () => {
    const { site, job } = await jobSavedAs((text, name) =>
      iconv.encode(text, name.endsWith('.txt') ? 'euc-kr' : 'utf8'),
    );
    const { code, stderr } = await job.run();
    expect(stderr)
      .to.include('seeds.txt:3: the line is not valid UTF-8')
      .and.include('surts.txt:1: the line is not valid');
    expect([code, site.requests, job.launches()]).to.eql([2, [], []]);
  });
});
