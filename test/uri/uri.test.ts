import { readFileSync } from 'node:fs';
import { expect } from 'chai';
import fc from 'fast-check';
import { LINKS_BEFORE_REMEMBERING } from '../../src/uri/link-resolver.js';
import { impliedPrefix, Uri, UriError } from '../../src/uri/index.js';
import { runScript } from '../support/run-script.js';

// Generated links, each with what Heritrix 3.13.0 made of it. An absent field is one that Heritrix leaves unset.
const cases = readFileSync(new URL('fixtures/heritrix-uris.jsonl', import.meta.url), 'utf8')
  .trim()
  .split('\n')
  .map((line) => JSON.parse(line));
const FIELDS = 'href scheme authority authorityMinusUserinfo userinfo host referencedHost query surt'.split(' ');

const read = ({ base, text }) => (base === undefined ? Uri.parse(text) : Uri.resolve(Uri.parse(base), text));

function attempt(make) {
  try {
    return make();
  } catch (error) {
    expect(error).to.be.instanceOf(UriError);
    return undefined;
  }
}

function giveManyLinks(...sites) {
  for (const site of sites)
    for (let link = 0; link < LINKS_BEFORE_REMEMBERING; link++) Uri.resolve(Uri.parse(site), 'x');
}

describe('Uri', () => {
  it('reads links as Heritrix does', () => {
    for (const sample of cases.filter(({ error }) => error === undefined)) {
      const uri = read(sample);
      for (const field of FIELDS) expect(uri[field] ?? '', `${field} of ${sample.text}`).to.equal(sample[field] ?? '');
      expect(uri).to.include({ port: sample.port ?? -1, path: sample.path ?? '', pathQuery: sample.pathQuery ?? '' });
      expect(uri.decodedPath).to.equal(sample.decodedPath ?? '');
    }
  });

  it('forgets links sooner with a smaller share of memory', () => {
    const remembersFirst = (share) => {
      Uri.setMemoryShare(share);
      const base = Uri.parse(`http://share-${1 / share}.test/`);
      giveManyLinks(base.href);
      const first = Uri.resolve(base, 'first');
      for (let page = 0; page < 10_000; page++) Uri.resolve(base, `page-${page}`);
      return Uri.resolve(base, 'first') === first;
    };
    expect([1 / 4, 1].map(remembersFirst)).to.eql([false, true]);
  });

  it('refuses the links that Heritrix refuses, in its words', () => {
    for (const sample of cases.filter(({ error }) => error !== undefined)) {
      expect(() => read(sample)).to.throw(UriError, sample.error);
    }
  });

  it('implies the SURT prefixes that Heritrix does', () => {
    for (const { text, prefix } of cases.filter((sample) => 'prefix' in sample)) {
      expect(impliedPrefix(text), text).to.equal(prefix);
    }
  });

  it('limits the length before and after escaping', () => {
    const base = Uri.parse('http://a.org/');
    expect(Uri.resolve(base, 'x'.repeat(2070)).href).to.have.length(2083);
    expect(() => Uri.resolve(base, 'x'.repeat(2071))).to.throw(UriError, 'Created (escaped) uuri > 2083: http');
    expect(() => Uri.resolve(base, 'é'.repeat(400))).to.throw(UriError, 'Created (escaped) uuri > 2083: http');
    expect(() => Uri.resolve(base, `x#${'x'.repeat(2083)}`)).to.throw(UriError, 'URI length > 2083: x#');
  });

  it('reads a port the same by the short way as by the full repair', () => {
    for (const scheme of ['http', 'https']) {
      for (const port of [
        '',
        '0',
        '08',
        '8',
        '80',
        '443',
        '800',
        '4430',
        '59999',
        '64999',
        '65535',
        '65536',
        '99999',
      ]) {
        const text = `${scheme}://www.a.org:${port}/B/c:1?d`;
        const [short, full] = [text, `\t${text}`].map((each) => attempt(() => Uri.parse(each)));
        expect([short?.href, short?.parts], text).to.deep.equal([full?.href, full?.parts]);
      }
    }
    expect(Uri.parse('http://www.a.org:8080/B/c:1').surt).to.equal('http://(org,a,www,:8080)/b/c:1');
  });

  it('maps host names by IDNA 2003', () => {
    const hosts = ['faß.de', 'BÜCHER。example', '한국.kr'].map((host) => Uri.parse(`http://${host}`).host);
    expect(hosts).to.deep.equal(['fass.de', 'xn--bcher-kva.example', 'xn--3e0b707e.kr']);
  });

  it('gives the same object for the same address on other pages, once their sites have given many links', () => {
    const fresh = Uri.parse('http://fresh.org/');
    expect(Uri.resolve(fresh, 'x')).to.not.equal(Uri.resolve(fresh, 'x'));
    giveManyLinks('http://a.org/', 'http://b.org/');
    const first = Uri.resolve(Uri.parse('http://a.org/docs/1.html'), 'index.html#top');
    expect(Uri.resolve(Uri.parse('http://a.org/docs/2.html'), 'index.html')).to.equal(first);
    expect(Uri.resolve(Uri.parse('http://a.org/docs/x/3.html'), '../index.html')).to.equal(first);
    expect(Uri.resolve(Uri.parse('http://b.org/'), 'http://a.org/docs/index.html')).to.equal(first);
  });

  it('does not carry a link that depends on its page over to the next', () => {
    giveManyLinks('http://a.org/');
    for (const page of ['1', '2']) {
      const base = Uri.parse(`http://a.org/${page}?old`);
      const hrefs = ['?new', ' ', 'http:', '#top'].map((text) => Uri.resolve(base, text).href);
      expect(hrefs).to.deep.equal([`http://a.org/${page}?new`, base.href, base.href, base.href]);
    }
  });

  it('forgets links once many others have passed', () => {
    const base = Uri.parse('http://a.org/');
    giveManyLinks(base.href);
    const first = Uri.resolve(base, 'first');
    for (let index = 0; index < 5000; index++) Uri.resolve(base, `${index}`.padEnd(1000, 'x'));
    const again = Uri.resolve(base, 'first');
    expect(again).to.not.equal(first);
    expect(again.href).to.equal(first.href);
  });

  it('keeps no page alive through the links that were cut from it', () => {
    const keptBytes = runScript(
      ['--expose-gc'],
      `import { Uri } from './src/uri/index.ts';
      const base = Uri.parse('http://a.test/folder/');
      const forms = ['', '/', '../', './', '?', '//b.test/', 'http://b.test/'];
      const used = () => (gc(), process.memoryUsage().heapUsed);
      const before = used();
      globalThis.links = Array.from({ length: 700 }, (_, n) => {
        const page = forms[n % forms.length] + 'a-long-name-of-page-' + n + '"'.repeat(100_000);
        return Uri.resolve(base, page.slice(0, page.indexOf('"')));
      });
      console.log(used() - before);`,
    );
    expect(keptBytes).to.be.below(3e6);
  });

  describe('on any text', () => {
    const piece = fc.constantFrom(...'ab./?#%:@ \\\n\r|é[', '../', '//', 'http://', 'a.org', '%2F');
    const text = fc.array(fc.oneof(piece, piece, fc.string({ unit: 'binary', maxLength: 2 })), { maxLength: 10 });
    const bases = fc.constantFrom('http://a.org/', 'http://a.org/b/c?d', 'https://u@a.org:8/b//c/');
    const check = (predicate) =>
      fc.assert(
        fc.property(bases, text, (base, pieces) => {
          const uri = attempt(() => Uri.resolve(Uri.parse(base), pieces.join('')));
          if (uri) predicate(uri, Uri.parse(base), pieces.join(''));
        }),
        { seed: 2083, numRuns: 3000 },
      );

    it('lets no line break or fragment through', () => {
      check((uri) => expect(uri.href).to.not.match(/[\r\n#]/));
    });

    it('rebuilds the same URI from its href', () => {
      check((uri) => uri.host && expect(Uri.trusted(uri.href).parts).to.deep.equal(uri.parts));
    });

    it('names a root only if its SURT begins that of the link, which needs no further repair', () => {
      let rooted = 0;
      check((uri, base) => {
        if (uri.root === undefined) return;
        rooted++;
        expect(uri.surt.startsWith(uri.root.surt)).to.be.true;
        expect(Uri.resolve(base, `\t${uri.href}`).href).to.equal(uri.href);
      });
      expect(rooted).to.be.above(20);
    });

    it('gives the same result by the short way as by the full repair', () => {
      check((uri, base, link) => expect(Uri.resolve(base, `\t${link}`).href).to.equal(uri.href));
    });
  });
});
