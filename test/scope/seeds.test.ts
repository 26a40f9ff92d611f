import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect } from 'chai';
import iconv from 'iconv-lite';
import { ConfigFile, ConfigString, configure } from '../../src/container/index.js';
import { Directive } from '../../src/crawl/index.js';
import { MemoryStore } from '../../src/store/index.js';
import { link, mainContext, make, problemsBeforeLaunch } from './builders.js';

let folder;

function saved(content, settings = {}) {
  const path = join(folder, 'list.txt');
  writeFileSync(path, content);
  return configure(new ConfigFile(path), settings);
}

/** Loads a seed list into one rule on main, and into a worker's copy through the ports. */
async function launch(textSource, ruleName = 'SurtPrefixedDecideRule', settings = {}, main = mainContext()) {
  const seeds = make('TextSeedModule', { textSource });
  const surtsDumpFile = join(folder, 'launch', 'surts.dump');
  const [rule, copy] = [0, 1].map(() => make(ruleName, { seeds, surtsDumpFile, ...settings }));
  for (const port of ['allPrefixes', 'oneMorePrefix']) {
    rule[port].wire = { broadcast: (_, payload) => copy[port].receive(structuredClone(payload)) };
  }
  await rule.startOnMain(main);
  seeds.startOnMain(main);
  await seeds.widenScope(seeds.source);
  await seeds.scopeDumped();
  return {
    seeds,
    messages: main.messages,
    hrefs: [...seeds.seedsOf(seeds.source)].map(String),
    dump: () => readFileSync(surtsDumpFile, 'utf8').trim().split('\n'),
    holds: (uri) => copy.decide(typeof uri === 'string' ? link(uri) : uri) !== 'NONE',
  };
}

function useTemporaryFolder() {
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'inheritrix-seeds-'))));
  afterEach(() => rmSync(folder, { recursive: true }));
}

describe('TextSeedModule', () => {
  useTemporaryFolder();
  const lines = ['# 주석', 'a.org', 'https://b.org/한글 # why', '+c.org'];
  const text = lines.join('\n');
  const forms = {
    'a byte order mark': () => saved(`\ufeff${text}`),
    CRLF: () => saved(lines.join('\r\n')),
    'lone CR': () => saved(lines.join('\r')),
    'UTF-16': () => saved(Buffer.from(`\ufeff${text}`, 'utf16le')),
    'declared EUC-KR': () => saved(iconv.encode(text, 'euc-kr'), { encoding: 'EUC-KR' }),
    'blank lines and stray spaces': () => saved(lines.map((line) => `\u200b \xa0${line}\t\u3000\n \n`).join('')),
  };

  for (const [name, source] of Object.entries(forms)) {
    it(`reads a file with ${name}`, async () => {
      const { hrefs, dump, messages } = await launch(source());
      expect(hrefs).to.deep.equal(['http://a.org/', 'https://b.org/%ED%95%9C%EA%B8%80']);
      expect(dump()).to.deep.equal(['http://(org,a,)/', 'http://(org,b,)/', 'http://(org,c,']);
      expect(messages).to.be.empty;
    });
  }

  it('stops the launch for an undeclared encoding or a missing source', () => {
    const seeds = make('TextSeedModule', { textSource: saved(iconv.encode(text, 'euc-kr')) });
    expect(problemsBeforeLaunch(seeds).join()).to.match(/list\.txt:3: the line is not valid UTF-8/);
    expect(problemsBeforeLaunch(make('TextSeedModule')).join()).to.contain('textSource is required');
  });

  it('reports each line that it cannot use', async () => {
    const { hrefs, messages } = await launch(
      'a.org/a b\nhttp://a.org:0/\n<http://a.org/>\n-a.org\nhost:80/\nb.org#x y',
    );
    expect(hrefs).to.deep.equal(['host:80/', 'http://b.org/']);
    const causes = ['holds a space', 'Port out of bounds', 'a letter or a digit', 'takes "-"', 'Put http://'];
    expect(messages).to.have.length(causes.length);
    causes.forEach((cause, index) =>
      expect(messages[index])
        .to.contain(`line ${index + 1}:`)
        .and.to.contain(cause),
    );
  });

  it('counts faults beyond the first hundred', async () => {
    const { messages } = await launch('a b\n'.repeat(130));
    expect(messages).to.have.length(101);
    expect(messages[100]).to.contain('30 more lines');
  });

  it('reports a missing file', async () => {
    const { messages } = await launch(new ConfigFile(join(folder, 'absent.txt')));
    expect(messages.join()).to.contain('absent.txt does not exist');
  });

  it('tags each seed with its line, given sourceTagSeeds', () => {
    const [tagged, plain] = [true, false].map((sourceTagSeeds) => {
      return [...make('TextSeedModule', { sourceTagSeeds }).seedsOf(new ConfigString('A.org'))][0];
    });
    expect(tagged).to.include({ sourceTag: 'A.org', isSeed: true, directive: Directive.Medium });
    expect(plain.sourceTag).to.be.undefined;
  });

  it('keeps later seeds in scope after a resume, without editing the file', async () => {
    const store = new MemoryStore();
    const main = mainContext(store);
    const source = saved('a.org');
    const first = await launch(source, undefined, {}, main);
    const redirected = link('http://b.org/');
    expect(first.holds(redirected)).to.be.false;
    first.seeds.widenScopeBy(redirected);
    await first.seeds.widenScope(new ConfigString('+c.org'));
    await first.seeds.scopeDumped();
    expect([redirected, 'http://www.c.org/'].map(first.holds)).to.deep.equal([true, true]);
    main.state.stage();

    const second = await launch(source, undefined, {}, mainContext(store, true));
    expect(second.dump()).to.deep.equal(['http://(org,a,)/', 'http://(org,b,)/', 'http://(org,c,']);
    expect(readFileSync(source.resolve(), 'utf8')).to.equal('a.org');
  });
});

describe('SURT prefix rules', () => {
  useTemporaryFolder();
  const addresses = ['https://www.a.org/docs/x', 'http://www.a.org/', 'http://sub.a.org/', 'http://b.org/'];
  const reach = { SurtPrefixed: 1, OnHosts: 2, OnDomains: 3 };

  for (const [name, count] of Object.entries(reach)) {
    const expected = addresses.map((_, index) => index < count);

    it(`${name} covers what a seed or a line of its own list implies`, async () => {
      const bySeed = await launch('www.a.org/docs/index.html', `${name}DecideRule`);
      const byList = await launch('#', `${name}DecideRule`, { surtsSource: 'www.a.org/docs/index.html' });
      expect(addresses.map(bySeed.holds)).to.deep.equal(expected);
      expect(addresses.map(byList.holds)).to.deep.equal(expected);
    });

    it(`Not${name} covers the rest`, async () => {
      const { holds } = await launch('www.a.org/docs/index.html', `Not${name}DecideRule`);
      expect(addresses.map((address) => !holds(address))).to.deep.equal(expected);
    });
  }

  it('takes minus directives if it rejects, and no seeds without seedsAsSurtPrefixes', async () => {
    const settings = { decision: 'REJECT', seedsAsSurtPrefixes: false };
    const { dump, seeds, holds } = await launch('a.org\n+b.org\n-http://(org,C,', undefined, settings);
    seeds.widenScopeBy(link('http://d.org/'));
    expect(dump()).to.deep.equal(['http://(org,c,']);
    expect(holds('http://d.org/')).to.be.false;
  });

  it('reads surtsSourceFile', async () => {
    const { dump } = await launch('#', undefined, { surtsSourceFile: saved('+http://(org,\n+\nb.net').resolve() });
    expect(dump()).to.deep.equal(['http://(net,b,', 'http://(org,']);
  });

  it('looks at the via, given alsoCheckVia', async () => {
    for (const alsoCheckVia of [true, false]) {
      const { holds } = await launch('a.org', undefined, { alsoCheckVia });
      expect(holds(link('http://b.org/', 'L', 'http://a.org/'))).to.equal(alsoCheckVia);
    }
  });

  it('writes no dump to an empty path', async () => {
    const { dump } = await launch('a.org', undefined, { surtsDumpFile: '' });
    expect(dump).to.throw('ENOENT');
  });
});
