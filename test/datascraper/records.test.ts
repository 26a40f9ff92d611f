import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { CsvTable, linkPolicy, readResultFile } from '../../src/datascraper/index.js';
import { redirectOf } from '../../src/datascraper/answer.js';
import { Uri } from '../../src/uri/index.js';
import { temporaryFolder } from '../support/contexts.js';

function fileOf(text) {
  const path = join(temporaryFolder(), 't_1_1.xml');
  writeFileSync(path, text);
  return path;
}

function itemsIn(buckets, links = linkPolicy()) {
  const bases =
    '<bucketBaseURI><bucketName> b </bucketName><uri> <![CDATA[ http://frame.test/a/b?c&d ]]> </uri></bucketBaseURI>';
  const path = fileOf(
    `<extraction><fullpath><![CDATA[ http://page.test/p/ ]]></fullpath><baseURI>${bases}</baseURI>${buckets}</extraction>`,
  );
  return [...readResultFile(path, links)].map(({ item }) => item);
}

function csvOf(...items) {
  const [table, records] = [
    new CsvTable(),
    items.map((item) => ({ theme: 't', bucket: 'b', clueid: 1, fullpath: 'u', item })),
  ];
  for (const record of records) table.see(record);
  return (table.header() + records.map((record) => table.lines(record)).join('')).replace(
    /^(theme,bucket,clueid,fullpath|t,b,1,u),/gm,
    '',
  );
}

describe('a result file', () => {
  it("is read with the vendor's faults", () => {
    const text = 'a & b &copy=1 &nbsp; &amp; &#x4e00; &#1; \x02 1 < 2 <3 ]]>';
    expect(itemsIn(`<b><item><x>${text}</x></item></b>`)).to.eql([
      { x: 'a & b &copy=1 &nbsp; & 一 \ufffd \ufffd 1 < 2 <3 ]]>' },
    ]);
  });

  it("has its links resolved against each bucket's base", () => {
    const item = '<item><all> list.php?a=1&b=2 </all></item>';
    expect(itemsIn(`<b>${item}</b><c>${item}</c>`)).to.eql([
      { all: 'http://frame.test/a/list.php?a=1&b=2' },
      { all: 'http://page.test/p/list.php?a=1&b=2' },
    ]);
  });

  it('gives a bucket of plain text as one item, and a blank one as none', () => {
    expect(itemsIn('<b>only text</b><c>\n </c>')).to.eql([{ text: 'only text' }]);
  });

  it('keeps grouped fields and attributes apart', () => {
    const item = '<item><place><city>Paris</city><zip>75</zip></place><img src="a"/></item>';
    expect(itemsIn(`<b>${item}</b>`)).to.eql([
      { place: [{ city: 'Paris', zip: '75' }], img: '', 'img@src': 'http://frame.test/a/a' },
    ]);
  });

  it("gives an item's attributes", () => {
    expect(itemsIn('<b><item id="7" xmlns="urn:x"><x>1</x></item></b>')).to.eql([{ '@id': '7', x: '1' }]);
  });

  it('gives nested items, repeated fields and any field name', () => {
    const item = '<item><x>1</x><x>2</x><__proto__>3</__proto__><list><item><y>4</y></item></list></item>';
    expect(JSON.stringify(itemsIn(`<b>${item}</b>`))).to.equal(
      '[{"x":"1","x 2":"2","__proto__":"3","list":[{"y":"4"}]}]',
    );
  });
});

describe('a long result file', () => {
  const ITEMS = Array.from({ length: 5000 }, (_, at) => `<item><url>${at}?a&b</url></item>\n`).join('');

  it('gives its records in order, with a head that comes last', () => {
    const path = fileOf(`<extraction><b>${ITEMS}<x/></b><c>end</c><fullpath>http://a.test/</fullpath></extraction>`);
    expect([...readResultFile(path, linkPolicy())].map(({ item }) => item.url ?? item.text)).to.eql([
      ...Array.from({ length: 5000 }, (_, at) => `http://a.test/${at}?a&b`),
      'end',
    ]);
  });

  it('makes a record only when it is asked for', () => {
    const seen = [];
    const [first] = readResultFile(fileOf(`<extraction><b>${ITEMS}</b></extraction>`), (_, value) => {
      seen.push(value);
      return value;
    });
    expect([first.item, seen]).to.eql([{ url: '0?a&b' }, ['0?a&b']]);
  });

  it('gives no record if its end is past repair', () => {
    const path = fileOf(`<extraction><b>${ITEMS}</c></extraction>`);
    expect(() => readResultFile(path, linkPolicy())).to.throw(':5001: the XML is not well formed');
  });
});

describe('the guess at links', () => {
  const isLink = (field, value, fields?) => linkPolicy(fields)(field, value, 'http://a.test/b/') !== value;

  it('takes paths and queries, and what a field is named for', () => {
    for (const value of ['/a', '../a', './a', '?p=2', 'a/b.html', 'show?id=1', '//b.test/', '图片/1.jpg'])
      expect(isLink('x', value), value).to.equal(true);
    for (const field of ['url', 'detail_link', 'imageUrl', 'URL', 'Link', '链接'])
      expect(isLink(field, '123'), field).to.equal(true);
  });

  it('leaves text alone', () => {
    for (const value of ['N/A', '1/2', '/', '3.5', 'node.js', 'why?', '/ month', 'a@b.test', '', '2010/1/22'])
      expect(isLink('x', value), value).to.equal(false);
    expect([isLink('blink', '123'), isLink('url', 'geometa_NAV'), isLink('url', 'N/A')]).to.eql([false, false, false]);
  });

  it('leaves megabytes without a space alone', () => {
    expect(isLink('x', '中/'.repeat(5_000_000))).to.equal(false);
  });

  it('gives way to a list of fields', () => {
    expect([isLink('x', '12', ['x']), isLink('url', '/a', ['x']), isLink('url', '/a', [''])]).to.eql([
      true,
      false,
      false,
    ]);
  });
});

describe('a redirect', () => {
  it('may name its target in raw UTF-8', () => {
    const location = Buffer.from('/à').toString('latin1');
    expect(redirectOf({ uri: Uri.parse('http://a.test/'), status: 302, location }).href).to.equal(
      'http://a.test/%C3%A0',
    );
  });
});

describe('a CSV table', () => {
  it('keeps every cell as text', () => {
    const cells = ['=1+1', '+1', '-1', '@a', ' =a', '\ta', 'a"b,c\nd', 'a;=b'];
    expect(csvOf(...cells.map((x) => ({ x }))).split('\r\n')).to.eql([
      'x',
      "'=1+1",
      "'+1",
      "'-1",
      "'@a",
      "' =a",
      '"\'\ta"',
      '"a""b,c\nd"',
      '"a;=b"',
      '',
    ]);
  });

  it('keeps a field that has the name of a nested one', () => {
    expect(csvOf({ 'r.x': 'own', r: [{ x: 'nested' }] })).to.equal('r.x,r.x 2\r\nown,nested\r\n');
    expect(csvOf({ 'r.x': 'own' }, { r: [{ x: 'nested' }] })).to.equal('r.x,r.x 2\r\nown,\r\n,nested\r\n');
  });

  it('has a row for each innermost item, and a column for each field of any record', () => {
    const table = csvOf({ name: 'a', tags: [{ tag: 'x' }, { tag: 'y' }] }, { name: 'b', tags: '', theme: 'own' });
    expect(table).to.equal('name,tags.tag,item.theme\r\na,x,\r\na,y,\r\nb,,own\r\n');
  });
});
