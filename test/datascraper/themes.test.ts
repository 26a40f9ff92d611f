import { expect } from 'chai';
import iconv from 'iconv-lite';
import { replyOfContent, resultXml, ScrapeRun } from '../../src/datascraper/index.js';
import { MemoryStore, State } from '../../src/store/index.js';
import { Uri } from '../../src/uri/index.js';
import { ADDED_LINE, check, load, texts } from '../engine/profile-job.js';
import {
  bucket,
  clue,
  itemsOf,
  parseResult,
  ruleFilesTheme,
  scraperXml,
  theme,
} from '../integration/support/themes.js';

async function scrape(themeXml, content, { files = {}, contentType = 'text/html' } = {}) {
  const themes = (await load({ beans: scraperXml([themeXml]), files })).bean('scraper').rulesByName;
  const [results, warnings] = [[], []];
  const run = new ScrapeRun(new State(new MemoryStore()), {
    themes,
    maxThreadPages: 10,
    firstClueId: 1,
    defaultEncoding: 'windows-1252',
    fetch: async (url) => ({ ...replyOfContent(Uri.parse(url), Buffer.from(content)), contentType }),
    write: (result) => results.push(parseResult(resultXml(result))),
    warn: (_theme, _url, message) => warnings.push(message),
  });
  await run.scrape('t', 'http://site.test/');
  expect(warnings).to.eql([]);
  return results[0];
}

const valueOf = async (selector, content, options?) =>
  itemsOf((await scrape(theme('t', { buckets: { b: bucket({ fields: { x: selector } }) } }), content, options)).b)[0].x;

describe('a theme', () => {
  for (const [selector, value] of [
    ['//table/tbody/tr[2]/td', ' b  c '],
    ['normalize-space(//tr[2])', 'b c'],
    ['count(//td)', '2'],
    ['//a/@href', '?a=1&b'],
    ['css:tr + tr i', ' c '],
    ['css:a @href', '?a=1&b'],
    ['//none', ''],
    ["count(//td[lang('en')])", '0'],
    ["concat(substring('𠮷野家', 1, 2), string-length('𠮷'), translate('𠮷a', '𠮷', 'b'))", '𠮷野1ba'],
    ["concat(-0.0000001, ' ', -1000000000000000000000000)", '-0.0000001 -1000000000000000000000000'],
  ]) {
    it(`reads ${selector} in the tree that a browser builds`, async () => {
      expect(await valueOf(selector, '<TABLE><tr><td><a HREF="?a=1&b">a<tr><td> b <i> c </table>')).to.equal(value);
    });
  }

  for (const [encoding, label, text] of [
    ['gbk', 'gb2312', '镕与€'],
    ['cp949', 'euc-kr', '똠방각하'],
    ['shift_jis', 'Shift_JIS', '①表示'],
  ]) {
    it(`decodes ${label} as a browser does, from the header or the page`, async () => {
      const page = (head) => iconv.encode(`${head}<p>${text}`, encoding);
      expect(await valueOf('//p', page(`<meta charset=${label}>`))).to.equal(text);
      expect(
        await valueOf('//p', page('<meta charset=utf-8>'), { contentType: `text/html; charset=${label}` }),
      ).to.equal(text);
    });
  }

  it('keeps any text, in a file that is well formed', async () => {
    const value = await valueOf('//p', '<p>&amp;amp; ]]> &lt;b> &amp;#1; &#13; \x01 \uffff 😀');
    expect(value).to.equal('&amp; ]]> <b> &#1; \r \ufffd \ufffd 😀');
  });

  it('reads XHTML as XML where it is well formed', async () => {
    const options = { contentType: 'application/xhtml+xml' };
    expect(
      await valueOf('/html/p', '<html xmlns="http://www.w3.org/1999/xhtml"><script/><p>a</p></html>', options),
    ).to.equal('a');
    expect(await valueOf('//p', '<p>b', options)).to.equal('b');
  });

  it('nests items', async () => {
    const fields = { name: 'h2', tags: bucket({ items: 'css:i', fields: { tag: '.' } }) };
    const { b } = await scrape(
      theme('t', { buckets: { b: bucket({ items: '//li', fields }) } }),
      '<li><h2>a</h2><i>x</i><i>y</i><li><h2>b</h2>',
    );
    expect(itemsOf(b).map(({ name, tags }) => [name, itemsOf(tags)])).to.eql([
      ['a', [{ tag: 'x' }, { tag: 'y' }]],
      ['b', []],
    ]);
  });

  it("runs a stylesheet in the vendor's style", async () => {
    const rows = "//*[@id='list']/table/tbody/tr[position()>=2 and count(.//a/text())>0]";
    const xslt = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
      <xsl:template match="/"><列表><xsl:apply-templates select="${rows}" mode="列表"/></列表></xsl:template>
      <xsl:template match="${rows}" mode="列表"><item>
        <名称><xsl:value-of select="td[position()=1]/a/text()"/></名称>
        <位置><xsl:value-of select="position()"/><xsl:if test="td[2]">, <xsl:value-of select="td[2]"/></xsl:if></位置>
      </item></xsl:template></xsl:stylesheet>`;
    const page =
      '<div id=list><table><tr><td><a>head</a><tr><td><a>甲</a><td>1 &amp; 2<tr><td>none<tr><td><a>乙</a></table></div>';
    const result = await scrape(ruleFilesTheme('rules'), page, { files: { 'rules/t.default.gem.xslt': xslt } });
    expect(itemsOf(result.列表)).to.eql([
      { 名称: '甲', 位置: '1, 1 & 2' },
      { 名称: '乙', 位置: '2' },
    ]);
  });
});

describe('an XHTML page', () => {
  it("is read as XML with HTML's entities, if it has the DOCTYPE", async () => {
    const page = `<!DOCTYPE html PUBLIC "-//W3C//DTD XHTML 1.0 Strict//EN" "x.dtd">
      <html xml:lang="en"><head><script src="a"/></head><body><p>a&nbsp;&eacute;&amp;</p></body></html>`;
    expect(await valueOf("//p[lang('en')]", page, { contentType: 'application/xhtml+xml' })).to.equal('a\xa0é&');
  });

  it('has no text outside its root', async () => {
    const page = '\n<html><p>a</p></html>\n';
    expect(await valueOf('string(/)', page, { contentType: 'application/xhtml+xml' })).to.equal('a');
  });

  it('keeps its comments', async () => {
    const page = '<html><p>a<!--b--></p></html>';
    expect(await valueOf('//comment()', page, { contentType: 'application/xhtml+xml' })).to.equal('b');
  });
});

describe('a stylesheet', () => {
  const PAGE = '<p class=c>one <b>two</b> <i>three</i></p><a href=h></a>';
  const XSLT = 'http://www.w3.org/1999/XSL/Transform';
  const filesOf = (body, templates = '') => ({
    'rules/t.default.gem.xslt': `<x:stylesheet version="1.0" xmlns:x="http://www.w3.org/1999/XSL/Transform">
      <x:template match="/"><b>${body}</b></x:template>${templates}</x:stylesheet>`,
  });

  // The expected values are xsltproc's.
  for (const [what, body, templates, expected] of [
    ['variables', '<x:variable name="v" select="//a"/><x:value-of select="$v/@href"/>', '', 'h'],
    [
      'parameters',
      '<x:call-template name="t"><x:with-param name="p" select="1 + 1"/></x:call-template>',
      '<x:template name="t"><x:param name="p"/><x:value-of select="$p"/></x:template>',
      '2',
    ],
    ["the page's white space", '<x:apply-templates select="//p"/>', '', 'one two three'],
    ['a wide space', '<x:value-of select="//b"/>\u3000<x:value-of select="//i"/>', '', 'two\u3000three'],
    ['the built-in rule for attributes', '<x:apply-templates select="//@href"/>', '', 'h'],
    [
      'positions among children',
      '<x:apply-templates select="//p" mode="m"/>',
      '<x:template match="b" mode="m"><x:value-of select="concat(position(), last())"/></x:template>',
      'one 24 three',
    ],
    [
      "a parameter's default beside the caller's variable",
      '<x:variable name="p" select="1"/><x:call-template name="t"/>',
      '<x:template name="t"><x:param name="p" select="2"/><x:value-of select="$p"/></x:template>',
      '2',
    ],
    [
      'parameters that swap their values',
      `<x:variable name="a" select="1"/><x:variable name="b" select="2"/>
      <x:call-template name="t"><x:with-param name="a" select="$b"/><x:with-param name="b" select="$a"/></x:call-template>`,
      '<x:template name="t"><x:param name="a"/><x:param name="b"/><x:value-of select="concat($a, $b)"/></x:template>',
      '21',
    ],
    [
      'a global that a later one gives, and that a caller hides',
      '<x:variable name="g" select="9"/><x:apply-templates select="//b"/>',
      `<x:variable name="g" select="$h + 1"/><x:variable name="h" select="1"/>
      <x:template match="b"><x:value-of select="$g"/></x:template>`,
      '2',
    ],
    [
      'a loop over the node itself',
      '<x:for-each select="//p/*"><x:for-each select="."><x:value-of select="last()"/></x:for-each></x:for-each>',
      '',
      '11',
    ],
    [
      'parameters through the built-in rule',
      '<x:apply-templates select="//p" mode="m"><x:with-param name="p" select="1"/></x:apply-templates>',
      '<x:template match="text()" mode="m"><x:param name="p" select="0"/><x:value-of select="$p"/></x:template>',
      '1111',
    ],
    ['an attribute of a later version', '<x:value-of select="//b" separator=","/>', '', 'two'],
    ['the built-in rule for the root', '<x:apply-templates select="." mode="m"/>', '', 'one two three'],
    [
      'priorities',
      '<x:apply-templates select="//p/*"/>',
      '<x:template match="p/b|i">1</x:template><x:template match="b|i">2</x:template><x:template match="*">3</x:template>',
      '12',
    ],
    [
      'a second prefix',
      `<y:call-template xmlns:y="${XSLT}" name="t"/>`,
      `<y:template xmlns:y="${XSLT}" name="t"><x:value-of select="//b"/></y:template>`,
      'two',
    ],
    [
      'a prefix that is bound anew',
      'own',
      '<x:template xmlns:x="urn:notes" match="/"><b>other</b></x:template>',
      'own',
    ],
    [
      'a priority that is no number',
      '<x:apply-templates select="//b"/>',
      '<x:template match="b">1</x:template><x:template match="*" priority="high">2</x:template>',
      '1',
    ],
    [
      'a long recursion',
      '<x:call-template name="t"/>',
      `<x:template name="t"><x:param name="n" select="0"/><x:if test="$n = 2900">end</x:if><x:if test="$n != 2900">
      <x:call-template name="t"><x:with-param name="n" select="$n + 1"/></x:call-template></x:if></x:template>`,
      'end',
    ],
  ]) {
    it(`follows XSLT 1.0 in ${what}`, async () => {
      expect((await scrape(ruleFilesTheme('rules'), PAGE, { files: filesOf(body, templates) })).b).to.equal(expected);
    });
  }

  it('may have XSLT as its default namespace', async () => {
    const xslt = `<stylesheet version="1.0" xmlns="${XSLT}"><variable name="v" select="//b"/>
      <template match="/"><element name="b"><item xmlns="">
        <text><value-of xmlns="${XSLT}" select="$v"/></text>
      </item></element></template></stylesheet>`;
    const result = await scrape(ruleFilesTheme('rules'), PAGE, { files: { 'rules/t.default.gem.xslt': xslt } });
    expect(itemsOf(result.b)).to.eql([{ text: 'two' }]);
  });

  it('takes an element without a prefix for output if the root has one', async () => {
    const files = filesOf(`<item xmlns="${XSLT}"><comment><x:value-of select="//b"/></comment></item>`);
    expect(itemsOf((await scrape(ruleFilesTheme('rules'), PAGE, { files })).b)).to.eql([{ comment: 'two' }]);
  });

  it('copies the elements that a variable holds', async () => {
    const files = filesOf('<x:variable name="v"><item><f>1</f></item></x:variable><x:copy-of select="$v"/>');
    expect(itemsOf((await scrape(ruleFilesTheme('rules'), PAGE, { files })).b)).to.eql([{ f: '1' }]);
  });

  it('applies templates to the nodes that a variable holds', async () => {
    const body = '<x:variable name="v"><f/></x:variable><x:apply-templates select="$v/f"/>';
    const files = filesOf(body, '<x:template match="f">found</x:template>');
    expect((await scrape(ruleFilesTheme('rules'), PAGE, { files })).b).to.equal('found');
  });

  for (const [data, binding] of [
    ['<about xmlns="urn:notes">by me</about>', ''],
    ['<n:about xmlns:n="urn:notes">by me</n:about>', ''],
    ['<n:about><n:row key="{a b"/><x:number/></n:about>', 'xmlns:n="urn:notes"'],
    ['<n:template match="/"><b>other</b></n:template>', 'xmlns:n="urn:notes"'],
    ['<about><row key="{$none}"/></about>', 'xmlns="urn:notes"'],
  ]) {
    it(`passes over ${data} beside its templates`, async () => {
      const [[name, text]] = Object.entries(filesOf('found', data));
      const files = { [name]: text.replace('version=', `${binding} version=`) };
      expect((await scrape(ruleFilesTheme('rules'), PAGE, { files })).b).to.equal('found');
    });
  }

  it('gets a warning if it declares another encoding than its UTF-8', async () => {
    const [[name, text]] = Object.entries(filesOf('<名称/>'));
    const files = { [name]: `<?xml version="1.0" encoding="GBK"?>${text}` };
    // A warning is left out on the line of an obstacle, such as the processor's being in no chain.
    const beans = scraperXml([ruleFilesTheme('rules')]).replaceAll('<bean', '\n<bean');
    const { warnings } = await check({ beans, files });
    expect(texts(warnings).join()).to.include('t.default.gem.xslt:2: the file is read as GBK');
  });

  it('gets a warning wherever other processors would give another result', async () => {
    const body = `<x:value-of select="." disable-output-escaping="yes"/>
      <x:element name="dc:title"/>
      <f xml:lang="en" xml:space="preserve" xmlns:dc="urn:dc" x:exclude-result-prefixes="dc"/>
      <f a="{@href" b="{{{concat('}', 1)}}}"/>
      <x:call-template name="t"><x:param name="p"/><x:with-param name="q"/></x:call-template>
      <item xmlns="${XSLT}"><f/></item>`;
    const files = filesOf(body, '<x:template name="t" priority="high"/><x:param name="t"/>\n<x:template name="t"/>');
    const beans = scraperXml([ruleFilesTheme('rules')]).replaceAll('<bean', '\n<bean');
    const { warnings } = await check({ beans, files });
    expect(texts(warnings).flatMap((text) => /xslt:(\d+: .*)/.exec(text)?.[1] ?? [])).to.eql([
      '2: disable-output-escaping has no effect: markup in the text stays text',
      '3: dc:title is left out of the result, where names have no prefix',
      '4: xml:lang is left out of the result, where names have no prefix',
      '5: a brace in a="{@href" has no partner, and is taken for text',
      '6: x:param in x:call-template is taken for a with-param',
      `7: item is taken for output, though its namespace is XSLT's: give it xmlns="", or a prefix if it is an instruction`,
      '7: the priority "high" is no number, and is passed over',
      '8: another x:template is named t too, and only one of them counts',
    ]);
  });

  it('gets each warning once, however often it is named', async () => {
    const transform = '<transform><template>t.default.gem.xslt</template></transform>';
    const files = {
      ...filesOf('<f xml:lang="en"/>'),
      'rules/t.default.gem.xml': `<geometa-extraction-mapping>${transform}${transform}</geometa-extraction-mapping>`,
    };
    const beans = scraperXml([ruleFilesTheme('rules')]).replaceAll('<bean', '\n<bean');
    const { warnings } = await check({ beans, files });
    expect(texts(warnings).filter((text) => text.includes('xml:lang'))).to.have.length(1);
  });

  it('gives up a recursion without end', async () => {
    const call = '<x:call-template name="t"/>';
    const files = filesOf(call, `<x:template name="t">${call}</x:template>`);
    const error = await scrape(ruleFilesTheme('rules'), PAGE, { files }).catch((thrown) => thrown);
    expect(error.actual).to.eql(["no result: the stylesheet's templates call each other without end"]);
  });

  for (const [body, words] of [
    ['<x:apply-templates selct="a"/>', 'has no attribute selct'],
    ['<x:if test="a"><x:variable name="v"/></x:if><x:value-of select="$v"/>', 'no variable $v at this place'],
    ['<f a="{//a[}"/>', 'not valid XPath'],
    ['<x:value-of selec="."/>', 'lacks its select'],
    ['<x:call-template name="none"/>', 'no template named none'],
    ['<x:for-each select="*"><x:sort/></x:for-each>', 'x:sort is not supported'],
    ['<x:if test="a"/><x:otherwise/>', 'x:otherwise cannot stand in b'],
    ['<x:when test="a"/>', 'x:when cannot stand in b'],
    ['<x:with-param name="p"/>', 'x:with-param cannot stand in b'],
    ['<x:template match="a"/>', 'x:template cannot stand in b'],
    ['<x:choose><item/></x:choose>', 'item cannot stand in x:choose'],
    ['<x:choose><x:otherwise/><x:when test="a"/></x:choose>', 'x:otherwise must come last'],
    ['<x:text><x:value-of select="."/></x:text>', 'x:value-of cannot stand in x:text'],
    ['</b></x:template><template match="a"/><x:template name="t"><b>', 'template cannot stand in x:stylesheet'],
    ['</b></x:template><x:template><b>', 'lacks its match or name'],
    ['<x:element name="list price"/>', 'cannot name an XML element'],
  ]) {
    it(`is refused at load for ${body}`, async () => {
      const { errors } = await check({ beans: scraperXml([ruleFilesTheme('rules')]), files: filesOf(body) });
      expect(texts(errors).join()).to.include('t.default.gem.xslt:2:').and.include(words);
    });
  }
});

describe('a faulty theme', () => {
  const good = bucket({ fields: { x: '//p' } });
  for (const [what, themeXml, line, words] of [
    ['theme name', theme('../t', { buckets: { b: good } }), 1, 'cannot name a theme'],
    ['bucket name', theme('t', { buckets: { 'a b': good } }), 2, 'cannot name an XML element'],
    ['taken bucket name', theme('t', { buckets: { theme: good } }), 2, 'result files use it already'],
    ['XPath', theme('t', { buckets: { b: bucket({ items: '//p', fields: { x: 'a[' } }) } }), 3, 'not valid XPath'],
    [
      'function',
      theme('t', { buckets: { b: bucket({ fields: { x: 'lower-case(.)' } }) } }),
      2,
      'no function lower-case()',
    ],
    [
      'CSS selector',
      theme('t', { buckets: { b: bucket({ fields: { x: 'css:a[' } }) } }),
      2,
      'not a valid CSS selector',
    ],
    [
      'target of a clue',
      theme('t', { clues: [clue({ links: '//a', theme: 'u' })] }),
      3,
      'the theme "u", which the job lacks',
    ],
  ] as const) {
    it(`is refused for its ${what}, with the line`, async () => {
      const { errors } = await check({ beans: scraperXml([themeXml]) });
      expect(texts(errors).join())
        .to.include(`crawler-beans.cxml:${ADDED_LINE + line}:`)
        .and.include(words);
    });
  }

  it('stops the launch if no page could get it, or if the processor is in no chain', async () => {
    const { launches, warnings } = await check({ beans: scraperXml([theme('t', { buckets: { b: good } })]) });
    expect(launches).to.equal(false);
    expect(texts(warnings).join()).to.include('no page would get the theme t').and.include('is in no chain');
  });
});
