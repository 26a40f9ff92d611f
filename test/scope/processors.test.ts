import { expect } from 'chai';
import { configure, overlayOf, Sheet } from '../../src/container/index.js';
import { CandidateChain, Directive, Hop, Status } from '../../src/crawl/index.js';
import { Uri } from '../../src/uri/index.js';
import { link, mainContext, make, MemoryLogs, problemsBeforeLaunch, serverCache } from './builders.js';

const PAGE = 'http://a.org/';
const scope = () => make('NotMatchesRegexDecideRule', { regex: '.*out.*' });

function visited(status, targets, hop = Hop.Link, uri = link(PAGE)) {
  uri.status = status;
  for (const target of targets) uri.visit.outlinks.add(uri.createLink(Uri.resolve(uri.uri, target), 'a/@href', hop));
  return uri;
}

describe('CandidatesProcessor', () => {
  function accepted(uri, settings = {}) {
    const processors = [make('CandidateScoper', { scope: scope() }), make('FrontierPreparer')];
    const candidateChain = configure(new CandidateChain(), { processors });
    const sheetOverlaysManager = make('SheetOverlaysManager');
    make('CandidatesProcessor', { candidateChain, sheetOverlaysManager, ...settings }).process(uri);
    return uri.visit.accepted;
  }

  const redirecting = (target, hopPath = '') =>
    visited(301, [target], Hop.Redirect, Object.assign(link(PAGE, hopPath), { isSeed: true }));

  it('passes on the links in scope, prepared', () => {
    const links = accepted(visited(200, ['B', 'out', 'c']));
    expect(links.map(({ canonical }) => canonical)).to.deep.equal([`${PAGE}b`, `${PAGE}c`]);
  });

  it('drops the links of an error page, unless processErrorOutlinks', () => {
    const page = visited(404, ['b']);
    expect(accepted(page)).to.be.empty;
    expect(page.visit.outlinks.size).to.equal(0);
    expect(accepted(visited(404, ['b']), { processErrorOutlinks: true })).to.have.length(1);
  });

  it('passes on only the prerequisite of a deferred URI, or fails the URI', () => {
    const [waiting, failing] = ['/robots.txt', '/out'].map((prerequisite) => {
      const uri = visited(0, ['b']);
      uri.requirePrerequisite(prerequisite);
      return uri;
    });
    expect(accepted(waiting).map(String)).to.deep.equal([`${PAGE}robots.txt`]);
    expect(accepted(failing)).to.be.empty;
    expect(failing.status).to.equal(Status.PrerequisiteUnschedulable);
  });

  it('makes a seed of the target of a seed, for up to four redirects', () => {
    expect(accepted(redirecting('http://b.org/', 'RRR'))[0]).to.include({ isSeed: true, forceFetch: true });
    expect(accepted(redirecting('http://b.org/', 'RRRR'))[0].isSeed).to.be.false;
    expect(accepted(redirecting('http://b.org/'), { seedsRedirectNewSeeds: false })[0].isSeed).to.be.false;
  });

  it('makes no seed of a top-level domain without seedsRedirectNewSeedsAllowTLDs', () => {
    const settings = { seedsRedirectNewSeedsAllowTLDs: false };
    expect(accepted(redirecting('http://com/'))[0].isSeed).to.be.true;
    expect(accepted(redirecting('http://com/'), settings)[0].isSeed).to.be.false;
    expect(accepted(redirecting('http://b.com/'), settings)[0].isSeed).to.be.true;
  });
});

describe('scopers', () => {
  function statusAfter(processor, address = PAGE) {
    const uri = link(address);
    const step = processor.process(uri);
    expect(step).to.equal(uri.status === 0 ? undefined : 'finish');
    return uri.status;
  }

  it('CandidateScoper logs its decisions, given logToFile', () => {
    const loggerModule = new MemoryLogs();
    const scoper = make('CandidateScoper', { scope: scope(), logToFile: true, loggerModule });
    scoper.beanName = 'scoper';
    scoper.startOnWorker(mainContext());
    expect([PAGE, `${PAGE}out`].map((address) => statusAfter(scoper, address))).to.deep.equal([0, Status.OutOfScope]);
    expect(loggerModule.lines.scoper).to.deep.equal([`ACCEPT ${PAGE}`, `REJECT ${PAGE}out`]);
  });

  it('CandidateScoper loses only the one link when a rule throws', () => {
    const scoper = make('CandidateScoper', { scope: make('ClassKeyMatchesRegexDecideRule') });
    const context = mainContext();
    scoper.startOnWorker(context);
    expect(statusAfter(scoper)).to.equal(Status.RuntimeException);
    expect(context.messages[0]).to.contain(`SEVERE The scope failed on ${PAGE}`);
  });

  for (const [settings, inside, outside] of [
    [{}, 0, 0],
    [{ recheckScope: true }, 0, Status.OutOfScope],
    [{ blockAll: true }, Status.BlockedByUser, Status.BlockedByUser],
    [{ blockByRegex: '.*out' }, 0, Status.BlockedByUser],
    [{ allowByRegex: '.*out' }, Status.BlockedByUser, 0],
  ]) {
    it(`Preselector with ${JSON.stringify(settings)}`, () => {
      const preselector = make('Preselector', { scope: scope(), ...settings });
      expect([statusAfter(preselector), statusAfter(preselector, `${PAGE}out`)]).to.deep.equal([inside, outside]);
    });
  }

  it('SupplementaryLinksScoper removes the links that its rule does not accept', () => {
    const page = visited(200, ['b', 'out', 'c']);
    make('SupplementaryLinksScoper', { supplementaryRule: scope() }).process(page);
    expect(page.visit.outlinks.all.map(String)).to.deep.equal([`${PAGE}b`, `${PAGE}c`]);
  });
});

describe('FrontierPreparer', () => {
  function prepared(preparer, uri = link('https://WWW.a.org/B', 'LL', PAGE)) {
    preparer.prepare(uri);
    return uri;
  }

  it('uses the policies that it is given', () => {
    const preparer = make('FrontierPreparer', {
      canonicalizationPolicy: make('RulesCanonicalizationPolicy', { rules: [make('StripWWWRule')] }),
      queueAssignmentPolicy: make('HostnameQueueAssignmentPolicy'),
      costAssignmentPolicy: make('ZeroCostAssignmentPolicy'),
      uriPrecedencePolicy: make('BaseUriPrecedencePolicy', { basePrecedence: 7 }),
    });
    expect(prepared(preparer)).to.include({
      canonical: 'https://a.org/B',
      queueKey: 'www.a.org#443',
      cost: 0,
      precedence: 7,
      directive: Directive.Normal,
    });
  });

  it("takes the job's only policy of a kind, and refuses to choose among several", () => {
    const zero = make('ZeroCostAssignmentPolicy');
    const preparer = make('FrontierPreparer', { costPolicies: [zero] });
    expect(preparer.costAssignmentPolicy.peek()).to.equal(zero);
    expect(prepared(preparer).cost).to.equal(0);
    const torn = make('FrontierPreparer', { costPolicies: [zero, make('UnitCostAssignmentPolicy')] });
    expect(problemsBeforeLaunch(torn).join()).to.contain('several beans could be its costAssignmentPolicy');
  });

  it('lets a sheet switch a canonicalization rule off', () => {
    const preparer = make('FrontierPreparer');
    const uri = prepared(preparer);
    expect(uri.canonical).to.equal('https://a.org/b');
    uri.overlay = overlayOf([[preparer.canonicalizationPolicy.value.rules.base[0].enabled, false]]);
    expect(prepared(preparer, uri).canonical).to.equal('https://a.org/B');
  });

  it('keeps a queue, unless deferToPrevious is off', () => {
    const keys = [true, false].map((deferToPrevious) =>
      make('SurtAuthorityQueueAssignmentPolicy', { deferToPrevious }).queueKeyOf(
        Object.assign(link(PAGE), { queueKey: 'earlier' }),
      ),
    );
    expect(keys).to.deep.equal(['earlier', 'org,a,']);
  });

  it('queues by address once that is known', () => {
    const cache = serverCache();
    cache.hostChange.apply(['a.org', { address: '192.0.2.1' }]);
    const keys = ['IP', 'Bucket'].map((name) =>
      make(`${name}QueueAssignmentPolicy`, { serverCache: cache }).queueKeyOf(link(PAGE)),
    );
    expect(keys).to.deep.equal(['192.0.2.1', String((2 ** 32 - 0xc0000201) % 1021)]);
  });

  it('has a RegexRule refuse a format that names a missing group', () => {
    expect(problemsBeforeLaunch(make('RegexRule', { format: '$2' }))).to.have.length(1);
  });
});

describe('SheetOverlaysManager', () => {
  const sheet = (beanName) => Object.assign(new Sheet(), { beanName });
  const bySurt = (prefix, ...names) =>
    make('SurtPrefixesSheetAssociation', { surtPrefixes: [prefix], targetSheetNames: names });
  const byRule = (beanName, order) =>
    Object.assign(make('DecideRuledSheetAssociation', { rules: scope(), order, targetSheetNames: [beanName] }), {
      beanName,
    });

  function sheetsOf(uri, settings) {
    const sheets = ['long', 'short', 'a', 'b', 'c'].map(sheet);
    make('SheetOverlaysManager', { sheets, ...settings }).applyTo(uri);
    return uri.overlay?.sheetNames;
  }

  const surtAssociations = [bySurt('http://(org,a,)/', 'long'), bySurt('http://(org,', 'short')];

  it('applies shorter prefixes first, then rules by order and name', () => {
    const settings = { surtAssociations, ruleAssociations: [byRule('a', 2), byRule('c', 1), byRule('b', 1)] };
    expect(sheetsOf(link('https://a.org/'), settings)).to.deep.equal(['short', 'long', 'b', 'c', 'a']);
    expect(sheetsOf(link('http://a.net/out'), settings)).to.be.undefined;
  });

  it('gives a prerequisite the prefixes of the URI that needs it', () => {
    expect(sheetsOf(link('dns:b.org', 'P', 'http://b.org/'), { surtAssociations })).to.deep.equal(['short']);
  });

  it('prefers sheetsByName to the sheets of the job', () => {
    const sheetsByName = new Map([['short', sheet('other')]]);
    expect(sheetsOf(link(PAGE), { surtAssociations, sheetsByName })).to.deep.equal(['other']);
  });

  it('follows edits at once, and keeps them when an association of the config changes', () => {
    const association = bySurt('http://(org,', 'short');
    const manager = make('SheetOverlaysManager', {
      sheets: ['short', 'b'].map(sheet),
      surtAssociations: [association],
    });
    const uri = link('http://a.org/');
    const namesAfter = (edit) => {
      manager.edit(edit);
      manager.applyTo(uri);
      return uri.overlay.sheetNames;
    };
    expect(namesAfter((index) => index.associate('http://(org,a,', ['new']))).to.deep.equal(['short']);
    expect(namesAfter((index) => index.addSheet(sheet('new')))).to.deep.equal(['short', 'new']);
    expect(namesAfter((index) => index.dissociate('http://(org,', 'short'))).to.deep.equal(['new']);
    association.targetSheetNames.assign(['short', 'b']);
    manager.reindex();
    expect(namesAfter(() => {})).to.deep.equal(['b', 'new']);
  });

  it('warns of a name without a sheet', () => {
    const main = mainContext();
    make('SheetOverlaysManager', { surtAssociations: [bySurt('http://(', 'absent')] }).startOnMain(main);
    expect(main.messages.join()).to.contain('"absent"');
  });
});
