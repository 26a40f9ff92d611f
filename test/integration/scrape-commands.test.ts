import { mkdirSync, symlinkSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect } from 'chai';
import { inheritrix, startDns, startSite, temporaryFolder } from './support/index.js';
import { itemsOf, parseResult } from './support/themes.js';

function folderWith(files) {
  const cwd = temporaryFolder();
  for (const [name, content] of Object.entries<string>(files)) {
    mkdirSync(dirname(join(cwd, name)), { recursive: true });
    writeFileSync(join(cwd, name), content);
  }
  return (...args) => inheritrix(args, { cwd });
}

const STYLESHEET = `<xsl:stylesheet version="1.0" xmlns:xsl="http://www.w3.org/1999/XSL/Transform">
  <xsl:template match="/"><news><item><text><xsl:value-of select="//p"/></text></item></news></xsl:template></xsl:stylesheet>`;
const FRAMED =
  '<geometa-extraction-mapping><transform><template>t.default.gem.xslt<context>//iframe</context></template></transform></geometa-extraction-mapping>';

describe('inheritrix scrape', () => {
  it('needs only one stylesheet and a saved page', async () => {
    const run = folderWith({ 'rules/t.default.gem.xslt': STYLESHEET, 'page.html': '<p>a &amp; b</p>' });
    for (const path of ['rules', 'rules/t.default.gem.xslt']) {
      const result = parseResult(
        (await run('scrape', 'page.html', '--theme', path, '--url', 'http://site.test/a')).stdout,
      );
      expect([result.theme, result.middle, result.fullpath, itemsOf(result.news)]).to.eql([
        't',
        'default',
        'http://site.test/a',
        [{ text: 'a & b' }],
      ]);
    }
  });

  it('warns of what is doubtful in the rule files', async () => {
    const run = folderWith({
      'rules/t/t.default.gem.xslt': `<?xml version="1.0" encoding="GBK"?>${STYLESHEET.replace('<text>', '<text>新闻')}`,
      'page.html': '<p>a</p>',
    });
    for (const path of ['rules', 'rules/t']) {
      const { code, stderr } = await run('scrape', 'page.html', '--theme', path);
      expect(stderr).to.match(/^warning: rules.t.t\.default\.gem\.xslt.*UTF-8/);
      expect(code).to.equal(0);
    }
  });

  it("reads a saved page's frame from its folder, and from nowhere else on the disk", async () => {
    const run = folderWith({
      'rules/t.default.gem.xslt': STYLESHEET,
      'rules/t.default.gem.xml': FRAMED,
      'saved/in.html': '<iframe src="in_files/a b.html"></iframe>',
      'saved/in_files/a b.html': '<p>inside</p>',
      'saved/out.html': '<iframe src="../other.html"></iframe>',
      'other.html': '<p>outside</p>',
    });
    expect((await run('scrape', 'saved/in.html', '--theme', 'rules')).stdout).to.include('inside');
    const { stdout, stderr } = await run('scrape', 'saved/out.html', '--theme', 'rules');
    expect(parseResult(stdout).news).to.equal('');
    expect(stderr).to.include("not in the page's folder");
  });

  it('fetches a page through the DNS server that it is given', async () => {
    const [site, dns] = await Promise.all([startSite({ '/': '<p>served</p>' }), startDns()]);
    const run = folderWith({ 'rules/t.default.gem.xslt': STYLESHEET });
    for (const host of ['site.test', '127.0.0.1']) {
      const { stdout } = await run('scrape', site.url('/', host), '--theme', 'rules', dns.flag);
      expect(itemsOf(parseResult(stdout).news)).to.eql([{ text: 'served' }]);
    }
    const { code, stderr } = await run('scrape', 'http://absent.invalid/', '--theme', 'rules', dns.flag);
    expect(stderr).to.contain('DNS has no address for absent.invalid');
    expect([code, dns.asked]).to.eql([2, ['site.test', 'absent.invalid']]);
  });

  it('names what is wrong with its input', async () => {
    const run = folderWith({
      'two/a.default.gem.xslt': STYLESHEET,
      'two/b.default.gem.xslt': STYLESHEET,
      'bad/t.default.gem.xslt': STYLESHEET.replace('//p', '//p['),
      'page.html': '',
    });
    for (const [args, words] of [
      [['none.html', '--theme', 'two', '--name', 'a'], 'none.html does not exist'],
      [['page.html', '--theme', 'none'], 'no job or folder of rule files'],
      [['page.html', '--theme', 'two'], 'Choose one with --name: a, b'],
      [['page.html', '--theme', 'bad'], 't.default.gem.xslt:2: "//p[" is not valid XPath'],
    ]) {
      const { code, stderr } = await run('scrape', ...args);
      expect([code, stderr]).to.satisfy(() => code === 2 && stderr.includes(words), stderr);
    }
  });
});

describe('inheritrix records', () => {
  const result = (id, body) =>
    `<extraction><clueid>${id}</clueid><fullpath>http://a.test/</fullpath><theme>t</theme>${body}</extraction>`;

  it('prints the good files in the order of their clues, and names a bad one', async () => {
    const run = folderWith({
      'r/t_10_1.xml': result(10, '<b><item><x>ten</x></item></b>'),
      'r/t_9_1.xml': result(9, '<b><item><x>nine</x></item></b><c><item><y>other</y></item></c>'),
      'r/t_11_1.xml': result(11, '<b>\n<item></b>'),
      'r/notes.xml': '<notes/>',
    });
    const { code, stdout, stderr } = await run('records', 'r', '--format', 'jsonl', '--bucket', 'b');
    expect(
      stdout
        .trimEnd()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).to.eql([
      { theme: 't', bucket: 'b', clueid: 9, fullpath: 'http://a.test/', item: { x: 'nine' } },
      { theme: 't', bucket: 'b', clueid: 10, fullpath: 'http://a.test/', item: { x: 'ten' } },
    ]);
    expect(stderr).to.include('t_11_1.xml:2').and.include('notes.xml is left out');
    expect(code).to.equal(2);
  });

  const ONE = result(1, '<b><item><x>one</x></item></b>');
  const TABLE = 'theme,bucket,clueid,fullpath,x\r\nt,b,1,http://a.test/,one\r\n';

  it('names what it cannot reach, and reads the rest', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'b.xml'), ONE);
    symlinkSync('gone', join(folder, 'a.xml'));
    mkdirSync(Buffer.concat([Buffer.from(join(folder, 'caf')), Buffer.of(0xe9)]));
    const { code, stdout, stderr } = await inheritrix(['records', folder]);
    expect(stderr).to.contain('a.xml: ENOENT').and.contain('caf\ufffd: its name is not UTF-8');
    expect([code, stdout]).to.eql([2, TABLE]);
  });

  it('says nothing of what is neither an XML file nor a folder', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'b.xml'), ONE);
    symlinkSync('loop', join(folder, 'loop'));
    writeFileSync(Buffer.concat([Buffer.from(join(folder, 'caf')), Buffer.of(0xe9)]), '');
    const { code, stdout, stderr } = await inheritrix(['records', folder]);
    expect([code, stdout, stderr]).to.eql([0, TABLE, '']);
  });

  it('says that it cannot read a device, and reads the rest', async () => {
    const { code, stdout, stderr } = await folderWith({ 'a.xml': ONE })('records', '/dev/null', 'a.xml');
    expect(stderr).to.contain('a pipe or device cannot be read twice');
    expect([code, stdout]).to.eql([2, TABLE]);
  });

  it('warns of a field in --links that no record has', async () => {
    const run = folderWith({ 'a.xml': ONE });
    expect((await run('records', 'a.xml', '--links', 'x,lnk')).stderr).to.match(/^warning: --links names lnk,.*\n$/);
    expect((await run('records', 'a.xml', '--links', '')).stderr).to.equal('');
  });

  it('reads a file once, though links lead in circles', async () => {
    const folder = temporaryFolder();
    writeFileSync(join(folder, 'a.xml'), ONE);
    for (const name of ['here', 'again']) symlinkSync('.', join(folder, name));
    const { code, stdout } = await inheritrix(['records', folder, join(folder, 'a.xml')]);
    expect([code, stdout]).to.eql([0, TABLE]);
  });
});
