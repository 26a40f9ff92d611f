import { expect } from 'chai';
import { compileSelector } from '../../src/datascraper/rules/selector.js';
import { parseHtml } from '../../src/datascraper/tree/parse-html.js';

const PAGE = `<body id="top"><h2 id="h">One</h2><div id="d" lang="en-GB">a<!--c--><b id="b">2</b><i id="i"> 3 </i></div>
<h2 id="k">Two</h2><dl id="l"><dt id="t">x</dt><dd id="m" class="c">4</dd><dd id="n">5</dd></dl>`;
const page = parseHtml(PAGE);
const from = (id) => page.find((element) => element.getAttribute('id') === id);
const idsOf = (source, id = 'top') =>
  compileSelector(source, 'nodes')
    .nodes(from(id))
    .map((node) => node.getAttribute('id') ?? node.nodeName)
    .join(' ');

describe('XPath', () => {
  for (const [id, source, expected] of [
    ['i', 'ancestor::*[1]', 'd'],
    ['i', 'ancestor-or-self::*[@id]', 'top d i'],
    ['m', 'preceding::*[@id]', 'h d b i k t'],
    ['m', 'preceding::h2[1]', 'k'],
    ['m', 'preceding::h2[last()]', 'h'],
    ['m', '(preceding::h2)[1]', 'h'],
    ['n', 'preceding-sibling::*[2]', 't'],
    ['b', 'following::*[position() < 3]', 'i k'],
    ['d', '@lang/following::*[1]', 'b'],
    ['d', '@lang/preceding::*[1] | @lang/..', 'h d'],
    ['t', 'following-sibling::dd[not(@class)][1]', 'n'],
    ['t', 'following-sibling::dd[1][not(@class)]', ''],
    ['top', '*[*[last()][. = 5]][1]', 'l'],
    ['top', '//dd/../dd/..', 'l'],
    ['top', './/*[1]', 'h b t'],
    ['top', 'descendant::*[1]', 'h'],
    ['top', 'div/node()[not(self::*)]', '#text #comment'],
    ['top', "id('n h') | //*[lang('EN')]", 'h d b i n'],
    ['b', '/', '#document'],
  ]) {
    it(`selects ${source} from #${id}`, () => expect(idsOf(source, id)).to.equal(expected));
  }

  for (const [source, expected] of [
    ['concat(h2, div, *)', 'Onea2 3 One'],
    ['div/b div div/i * 3', '2'],
    ['true() > //none', 'true'],
    ['//dd = 5 and //dd != 5 and not(//none != 5)', 'true'],
    ["//dd > //b or 1 = 'x'", 'true'],
    ['1 + 2 * 3 - -5 mod 3', '9'],
    ['sum(//dd | //i)', '12'],
    ["concat(number('1e3'), number(''), 1 div 0, round(-0.2))", 'NaNNaNInfinity0'],
    ['concat(local-name(/), local-name(//text()), name(//@class))', 'class'],
    ["concat(substring-before('a-b', '+'), substring-after('a-b', '-'), normalize-space(' c \n d '))", 'bc d'],
  ]) {
    it(`computes ${JSON.stringify(source)}`, () => {
      expect(compileSelector(source, 'anything').text(from('top'))).to.equal(expected);
    });
  }

  it('takes a row of any length', () => {
    expect(compileSelector(`${'1 + '.repeat(20_000)}1`, 'anything').text(page)).to.equal('20001');
  });

  it('goes along an axis no further than a position needs', () => {
    const list = parseHtml('<dl><dt>x<dd>1<dd>2</dl>');
    const [term, , last] = list.find((element) => element.nodeName === 'dl').childNodes;
    Object.defineProperty(last, 'nodeName', { get: () => expect.fail('it went on') });
    expect(compileSelector('following-sibling::dd[1]', 'nodes').text(term)).to.equal('1');
  });

  for (const [source, message] of [
    ['sibling::a', 'there is no axis sibling::'],
    ['a[1', 'it ends too soon'],
    ['a b', '"b" is out of place'],
    ['count(1)', 'nodes are needed'],
    ['current()', 'has no function current()'],
    [`${'('.repeat(5000)}`, 'brackets nest over 200 deep'],
  ]) {
    it(`refuses ${source.slice(0, 20)}`, () => expect(() => compileSelector(source, 'anything')).to.throw(message));
  }
});
