import { expect } from 'chai';
import { overlayOf } from '../../src/container/index.js';
import { AcceptRule } from '../../src/crawl/index.js';
import { link, mainContext, make, MemoryLogs, serverCache } from './builders.js';

const PAGE = 'http://a.org/page.html';

function fetched(status, visit = {}) {
  const uri = link(PAGE);
  uri.status = status;
  Object.assign(uri.visit, { fetchBegan: 1 }, visit);
  return uri;
}

const sized = (contentLength) => fetched(200, { contentLength, contentSize: contentLength + 100 });
const announced = (length) => fetched(200, { responseHeaders: new Map([['content-length', String(length)]]) });
const typed = (contentType) => fetched(200, { contentType });
const revisit = (name) => fetched(200, { revisit: { profile: `http://netpreserve.org/warc/1.0/revisit/${name}` } });
const from = (via) => link(PAGE, 'L', via);
const having = (fields) => Object.assign(link(PAGE), fields);

describe('decide rules', () => {
  const both = { regexList: ['.*page.*', '.*html'] };
  // A rule, its settings, the URIs for which it holds and those for which it does not.
  const table = [
    ['SeedAcceptDecideRule', {}, [having({ isSeed: true })], [link(PAGE)]],
    ['SourceSeedDecideRule', { sourceSeeds: ['a.org'] }, [having({ sourceTag: 'a.org' })], [link(PAGE)]],
    ['SchemeNotInSetDecideRule', { schemes: ['ftp'] }, [link(PAGE)], [link('ftp://a.org/')]],
    ['NotMatchesRegexDecideRule', { regex: '.*html' }, [link(`${PAGE}?a`)], [link(PAGE)]],
    ['MatchesListRegexDecideRule', both, [link('http://a.org/page')], [link('http://a.org/')]],
    ['MatchesListRegexDecideRule', { ...both, listLogicalOr: false }, [link(PAGE)], [link('http://a.org/page')]],
    ['MatchesListRegexDecideRule', { listLogicalOr: false }, [], [link(PAGE)]],
    ['NotMatchesListRegexDecideRule', both, [link('http://a.org/')], [link(PAGE)]],
    ['MatchesFilePatternDecideRule', { usePreset: 'CUSTOM', regex: '.*html' }, [link(PAGE)], [link(`${PAGE}.gif`)]],
    ['ContentTypeMatchesRegexDecideRule', { regex: 'text/html' }, [typed('text/html')], [typed('text/html; a=b')]],
    ['ContentTypeNotMatchesRegexDecideRule', { regex: 'text/.*' }, [typed('image/png')], [typed('text/css')]],
    ['FetchStatusDecideRule', { statusCodes: ['404', '-2'] }, [fetched(404), fetched(-2)], [fetched(200)]],
    ['FetchStatusMatchesRegexDecideRule', { regex: '4..' }, [fetched(404)], [fetched(-404)]],
    ['FetchStatusNotMatchesRegexDecideRule', { regex: '4..' }, [fetched(200)], [fetched(404)]],
    [
      'MatchesStatusCodeDecideRule',
      { lowerBound: 200, upperBound: 299 },
      [200, 299].map((status) => fetched(status)),
      [199, 300].map((status) => fetched(status)),
    ],
    [
      'NotMatchesStatusCodeDecideRule',
      { lowerBound: 200, upperBound: 299 },
      [fetched(200), fetched(299)],
      [fetched(201)],
    ],
    ['ResponseContentLengthDecideRule', { lowerBound: 5, upperBound: 6 }, [5, 6].map(sized), [4, 7].map(sized)],
    ['ResponseContentLengthDecideRule', {}, [sized(0)], [link(PAGE)]],
    ['ResourceNoLongerThanDecideRule', { contentLengthThreshold: 10 }, [announced(9)], [announced(10), sized(1)]],
    ['ResourceLongerThanDecideRule', { contentLengthThreshold: 10 }, [announced(11)], [10, 2 ** 31].map(announced)],
    ['ResourceLongerThanDecideRule', { contentLengthThreshold: 110, useHeaderLength: false }, [sized(11)], [sized(10)]],
    ['IdenticalDigestDecideRule', {}, [revisit('identical-payload-digest')], [revisit('server-not-modified')]],
    [
      'ViaSurtPrefixedDecideRule',
      { surtPrefixes: [' http://(org,b, ', 'c.org/x/'] },
      ['https://www.b.org/', 'http://c.org/x/y'].map(from),
      [from('http://c.org/'), link(PAGE)],
    ],
    [
      'ClassKeyMatchesRegexDecideRule',
      { regex: 'org,a,', preparer: make('FrontierPreparer') },
      [link(PAGE)],
      [link('http://b.org/')],
    ],
  ];

  for (const [name, settings, holding, others] of table) {
    it(`${name} with ${Object.keys(settings).join(', ') || 'its defaults'}`, () => {
      const rule = make(name, settings);
      for (const uri of holding) expect(rule.decide(uri)).to.equal(rule.decision?.base ?? 'ACCEPT');
      for (const uri of others) expect(rule.decide(uri)).to.equal('NONE');
    });
  }

  it('ContentLengthDecideRule always has an opinion', () => {
    const rule = make('ContentLengthDecideRule', { contentLengthThreshold: 10 });
    expect([9, 10].map((length) => rule.decide(sized(length)))).to.deep.equal(['ACCEPT', 'REJECT']);
  });

  it('IpAddressSetDecideRule goes by the connection, or else by the record of the host', () => {
    const cache = serverCache();
    const rule = make('IpAddressSetDecideRule', { ipAddresses: ['192.0.2.1'], serverCache: cache });
    const foundOnAnotherPage = () => having({ source: link('http://b.org/') });
    expect(rule.decide(foundOnAnotherPage())).to.equal('NONE');
    cache.hostChange.apply(['a.org', { address: '192.0.2.1' }]);
    expect(rule.decide(foundOnAnotherPage())).to.equal('ACCEPT');
    expect(rule.decide(fetched(200, { serverAddress: '192.0.2.2' }))).to.equal('NONE');
  });

  it('MatchesListRegexDecideRule gives up on a pattern after timeoutPerRegexSeconds', function () {
    this.timeout(10_000);
    const regexList = ['.*/(a*)*\\1b', '.*html'];
    const rule = make('MatchesListRegexDecideRule', { regexList, timeoutPerRegexSeconds: 1 });
    const main = mainContext();
    rule.startOnMain(main);
    expect(rule.decide(link(`http://a.org/${'a'.repeat(60)}.html`))).to.equal('ACCEPT');
    expect(main.messages).to.have.length(1);
    expect(main.messages[0]).to.contain(regexList[0]);
  });

  it('MatchesListRegexDecideRule judges a long list by one match or by all', () => {
    const regexList = [...'abcdefghij'].map((letter) => `.*/${letter}/.*`);
    const uris = ['x/', 'J/', 'j/', 'a/b/c/d/e/f/g/h/i/J/', 'a/b/c/d/e/f/g/h/i/j/'].map((path) =>
      link(`http://a.org/${path}`),
    );
    const accepted = (settings) => {
      const rule = make('MatchesListRegexDecideRule', { regexList, ...settings });
      return uris.map((uri) => rule.decide(uri) === 'ACCEPT');
    };
    expect(accepted({})).to.deep.equal([false, false, true, true, true]);
    expect(accepted({ timeoutPerRegexSeconds: 5 })).to.deep.equal([false, false, true, true, true]);
    expect(accepted({ listLogicalOr: false })).to.deep.equal([false, false, false, false, true]);
  });

  it('follow sheets, also for an address that they have judged before', () => {
    const rule = make('PathologicalPathDecideRule');
    const uri = link('http://a.org/x/x/x/');
    expect(rule.decide(uri)).to.equal('REJECT');
    uri.overlay = overlayOf([[rule.maxRepetitions, 3]]);
    expect(rule.decide(uri)).to.equal('NONE');
  });
});

describe('DecideRuleSequence', () => {
  const rules = () => [
    make('RejectDecideRule'),
    make('MatchesRegexDecideRule', { regex: '.*html' }),
    make('HasViaDecideRule'),
    make('TooManyHopsDecideRule', { maxHops: 1 }),
  ];

  function logged(settings, uris) {
    const loggerModule = new MemoryLogs();
    const sequence = make('DecideRuleSequence', { rules: rules(), logToFile: true, loggerModule, ...settings });
    sequence.beanName = 'scope';
    sequence.startOnWorker();
    for (const uri of uris) sequence.decide(uri);
    return loggerModule.lines.scope;
  }

  it('lets the last opinion win, and skips rules that are off', () => {
    const sequence = make('DecideRuleSequence', { rules: [new AcceptRule(), make('RejectDecideRule')] });
    expect(sequence.decide(link(PAGE))).to.equal('REJECT');
    sequence.rules.base[1].enabled.assign(false);
    expect(sequence.decide(link(PAGE))).to.equal('ACCEPT');
  });

  it('logs the rule that last changed the decision', () => {
    expect(logged({}, [link('http://a.org/'), from(PAGE), link(PAGE, 'LL', PAGE)])).to.deep.equal([
      '0 RejectDecideRule REJECT http://a.org/',
      `1 MatchesRegexDecideRule ACCEPT ${PAGE}`,
      `3 TooManyHopsDecideRule REJECT ${PAGE}`,
    ]);
  });

  it('adds JSON with logExtraInfo', () => {
    const [line] = logged({ logExtraInfo: true }, [Object.assign(from('http://b.org/'), { sourceTag: 'b.org' })]);
    expect(line).to.contain(`${PAGE} {"seed":"b.org","host":"a.org","hopPath":"L","via":"http://b.org/"}`);
  });
});
