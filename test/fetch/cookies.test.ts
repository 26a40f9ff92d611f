import { readFileSync, writeFileSync } from 'node:fs';
import { expect } from 'chai';
import { configure } from '../../src/container/index.js';
import { BdbCookieStore } from '../../src/fetch/cookies/bdb-cookie-store.js';
import { SimpleCookieStore } from '../../src/fetch/cookies/simple-cookie-store.js';
import { applyEffects, crawlUri, mainContext, temporaryFolder } from '../support/contexts.js';
import { closeServers, fetcher, fixture, headerOf, reply, serve } from './loopback.js';

function jar(store = new BdbCookieStore(), main = mainContext()) {
  store.startOnMain(main);
  const set = (url, ...headers) => {
    const uri = crawlUri(url);
    store.receive(uri, headers);
    applyEffects(uri);
  };
  return { store, main, set, get: (url) => store.header.for(crawlUri(url)) };
}

function fileWith(text) {
  const path = `${temporaryFolder()}/cookies.txt`;
  writeFileSync(path, text);
  return path;
}

const numbered = (count) => Array.from({ length: count }, (_, n) => `c${n}=1`);

describe('cookie stores', () => {
  afterEach(closeServers);
  const recording = JSON.parse(fixture('cookies.json'));

  for (const [url, expected] of Object.entries(recording.sent)) {
    it(`send ${url} what Heritrix sends`, () => {
      const { set, get } = jar();
      set(recording.setBy, ...recording.set);
      expect(get(url).replace('\x81', '?')).to.equal(expected);
    });
  }

  for (const [ignoreCookies, expected] of [
    [false, 'a=1'],
    [true, undefined],
  ]) {
    it(`serve FetchHTTP with ignoreCookies ${ignoreCookies}`, async () => {
      const server = await serve(reply('', ['Set-Cookie: a=1']));
      const cookieStore = new BdbCookieStore();
      const fetch = fetcher({ cookieStore, ignoreCookies });
      await fetch(server.url);
      await fetch(server.url);
      expect([headerOf(server.requests[1], 'Cookie'), cookieStore.header.for(crawlUri(server.url))]).to.deep.equal([
        expected,
        expected,
      ]);
    });
  }

  it('send a cookie with the path // to every path', () => {
    const { set, get } = jar();
    set('http://a.test/', 'a=1; Path=//');
    expect(get('http://a.test/x/y')).to.equal('a=1');
  });

  it('replace and delete a cookie', () => {
    const { set, get } = jar();
    set('http://a.test/', 'a=1', 'b=1', 'c=1', 'a=2', 'b=; Max-Age=-1');
    expect(get('http://a.test/')).to.equal('c=1; a=2');
  });

  it('send no cookie of a public suffix', () => {
    const { set, get } = jar();
    set('http://shop.co.uk/', 'wide=1; Domain=co.uk', 'own=1');
    expect(get('http://shop.co.uk/')).to.equal('own=1');
  });

  it('hold 50 for each host in BdbCookieStore, and 50 in all in SimpleCookieStore', () => {
    const counts = [new BdbCookieStore(), new SimpleCookieStore()].map((store) => {
      const { set, get } = jar(store);
      set('http://a.test/', ...numbered(40));
      set('http://b.test/', ...numbered(60));
      return get('http://b.test/').split('; ').length;
    });
    expect(counts).to.deep.equal([50, 10]);
  });

  it('load cookiesLoadFile as Heritrix does', () => {
    const lines = [
      '# note',
      '.a.test TRUE / FALSE -1 z 1',
      'a.test TRUE / FALSE 4000000000 a 2',
      'a.test TRUE / FALSE 0 old 1',
      'a.test TRUE / FALSE -1 empty ',
    ];
    const cookiesLoadFile = fileWith(lines.join('\r\n').replaceAll(' ', '\t'));
    const { get, main } = jar(configure(new BdbCookieStore(), { cookiesLoadFile }));
    expect([get('http://a.test/'), get('http://www.a.test/')]).to.deep.equal(['a=2; z=1', undefined]);
    expect(main.logged.join()).to.include('line 5 does not have 7 fields');
  });

  it('stop the launch over an expiry that is no number', () => {
    const problems = [];
    const cookiesLoadFile = fileWith('a.test\tTRUE\t/\tFALSE\tsoon\ta\t1');
    configure(new BdbCookieStore(), { cookiesLoadFile }).checkBeforeLaunch((message) => problems.push(message));
    expect(problems.join()).to.include('line 1 has an expiry');
  });

  it('write cookiesSaveFile', async () => {
    const cookiesSaveFile = fileWith('');
    const { set, store } = jar(configure(new BdbCookieStore(), { cookiesSaveFile }));
    set('http://b.test/deep/x', 'z=1; Secure', 'a=1; Expires=Wed, 01-Jan-2098 00:00:00 GMT');
    await store.stopOnMain();
    expect(readFileSync(cookiesSaveFile, 'utf8')).to.equal(
      '# Heritrix Cookie File\n# This file is the Netscape cookies.txt format\n\n' +
        'b.test\tTRUE\t/deep\tFALSE\t4039372800\ta\t1\nb.test\tTRUE\t/deep\tTRUE\t-1\tz\t1\n',
    );
  });

  it('carry on after a resume', () => {
    const { set, main } = jar();
    set('http://a.test/', 'a=1');
    main.state.stage();
    const resumed = jar(new BdbCookieStore(), mainContext({ store: main.state.store, resumed: true }));
    expect(resumed.get('http://a.test/')).to.equal('a=1');
  });
});
