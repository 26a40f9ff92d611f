import { lstatSync, mkdirSync, mkdtempSync, readdirSync, readFileSync, rmSync, symlinkSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { setImmediate as nextTurn } from 'node:timers/promises';
import { expect } from 'chai';
import { ConfigString } from '../../src/container/index.js';
import { carryOutTakeover } from '../../src/engine/import/carry-out-takeover.js';
import { chunkKey, CURSOR_KEY } from '../../src/engine/import/takeover-plan.js';
import { BroadcastHistory } from '../../src/engine/threads/broadcast-history.js';
import { connectPorts } from '../../src/engine/threads/connect-ports.js';
import { dumpPrefixes } from '../../src/scope/rules/surt/dump-prefixes.js';
import { MemoryStore } from '../../src/store/index.js';
import { SurtPrefixSet } from '../../src/uri/index.js';
import { link, mainContext, make } from './builders.js';

let folder;
const dumpPath = () => join(folder, 'surts.dump');
const dumped = () => readFileSync(dumpPath(), 'utf8').trim().split('\n');
const hosts = (tag, count) => Array.from({ length: count }, (_, index) => `http://${tag}${index}.org/`);
const list = (lines) => new ConfigString(lines.join('\n'));

/** A rule that accepts and one that rejects, with their ports numbered as on any thread. */
function thread(wire, seeds = make('TextSeedModule')) {
  const accepting = make('SurtPrefixedDecideRule', { seeds, surtsDumpFile: dumpPath() });
  const rejection = { seeds, decision: 'REJECT', seedsAsSurtPrefixes: false, surtsDumpFile: '' };
  const rejecting = make('SurtPrefixedDecideRule', rejection);
  const ports = connectPorts({ beans: [accepting, rejecting], labelOf: () => 'rule' }, wire);
  return {
    accepting,
    rejecting,
    hear: ({ port, payload }) => ports[port].port.receive(structuredClone(payload)),
    scope: () => [[...accepting.prefixes], [...rejecting.prefixes]],
  };
}

async function launch(lines, context = mainContext()) {
  const seeds = make('TextSeedModule', { textSource: list(lines) });
  const history = new BroadcastHistory();
  const worker = thread({});
  const sent = [];
  const broadcast = (port, payload, outdatedPorts) => {
    sent.push(payload);
    history.add({ kind: 'broadcast', port, payload }, outdatedPorts);
    worker.hear({ port, payload });
  };
  const main = thread({ broadcast }, seeds);
  for (const bean of [main.accepting, main.rejecting, seeds]) await bean.startOnMain(context);
  await seeds.widenScope(seeds.source);
  await seeds.scopeDumped();
  const newWorker = () => {
    const started = thread({});
    history.messages.forEach(started.hear);
    return started;
  };
  return { seeds, main, worker, newWorker, history, sent };
}

describe('a scope that grows', () => {
  beforeEach(() => (folder = mkdtempSync(join(tmpdir(), 'inheritrix-scope-'))));
  afterEach(() => rmSync(folder, { recursive: true }));

  it('keeps one set a rule for new workers, and leaves the bulk where it is, however many lists come', async () => {
    const { seeds, main, worker, newWorker, history } = await launch([...hosts('a', 70_000), '-no.org']);
    const [bulk] = main.accepting.prefixes.share();
    for (const tag of 'bcd') await seeds.widenScope(list(hosts(tag, 5000)));
    await seeds.scopeDumped();
    expect(history.messages).to.have.length(2);
    expect(history.messages[1].payload[0]).to.equal(bulk);
    expect(main.scope().map(({ length }) => length)).to.eql([85_000, 1]);
    for (const each of [worker, newWorker()]) expect(each.scope()).to.eql(main.scope());
    expect(dumped()).to.eql(main.scope()[0]);
  });

  it('keeps few single prefixes for new workers, and has the same scope on each and after a resume', async () => {
    const store = new MemoryStore();
    const context = mainContext(store);
    const { seeds, main, worker, newWorker, history } = await launch(['a.org', '-no.org'], context);
    await seeds.widenScope(list(['-never.org']));
    for (const address of hosts('b', 10_000)) {
      seeds.widenScopeBy(link(address));
      expect(history.messages.length).to.be.at.most(SurtPrefixSet.MAX_RECENT + 3);
    }
    await seeds.scopeDumped();
    context.state.stage();
    const resumed = await launch(['a.org', '-no.org'], mainContext(store, true));
    expect(main.scope().map(({ length }) => length)).to.eql([10_001, 2]);
    for (const each of [worker, newWorker(), resumed.worker]) expect(each.scope()).to.eql(main.scope());
  });

  it('sends a short list as it is, and dumps it later, as the scope was at its end', async () => {
    const { seeds, sent } = await launch(['+a.org']);
    sent.length = 0;
    await seeds.widenScope(list(['http://b.org/', 'http://www.a.org/']));
    expect(sent).to.eql(['http://(org,b,)/']);
    expect(dumped()).to.eql(['http://(org,a,']);
    seeds.widenScopeBy(link('http://c.org/'));
    await seeds.scopeDumped();
    expect(dumped()).to.eql(['http://(org,a,', 'http://(org,b,)/']);
  });

  it("brings in a long list's seeds and exclusions together, and no list ends before it is in scope", async () => {
    let breathe = async () => {};
    const { seeds, worker } = await launch([], { ...mainContext(), breathe: () => breathe() });
    const seen = new Set();
    breathe = async () => {
      seen.add([worker.accepting, worker.rejecting].map((rule) => rule.prefixes.isEmpty).join());
      await nextTurn();
    };
    await seeds.readPartOfList(list([...hosts('a', 70_000), '-http://a1.org/no/', 'http://b.org/']));
    const long = seeds.widenScope(list([]));
    await seeds.widenScope(list([]));
    expect(worker.accepting.decide(link('http://b.org/'))).to.equal('ACCEPT');
    expect([...seen]).to.eql(['true,true']);
    await long;
    await seeds.scopeDumped();
  });

  it("lets other work run while a rule's own long list loads", async () => {
    const rule = make('OnHostsDecideRule', { seeds: make('TextSeedModule'), surtsSource: list(hosts('a', 45_000)) });
    let turns = 0;
    let isLoaded = false;
    const loading = rule.startOnMain(mainContext()).finally(() => (isLoaded = true));
    for (; !isLoaded; turns++) await nextTurn();
    await loading;
    expect(turns).to.be.at.least(4);
    expect([...rule.prefixes]).to.have.length(45_000);
  });

  it("takes the chunks of an earlier crawl's seed files as one list", async () => {
    const context = mainContext();
    const { seeds, worker, sent } = await launch([], context);
    const { store } = context.state;
    store.put(CURSOR_KEY, '[0,0]');
    [...'abc'].forEach((tag, number) => store.put(chunkKey('seedLines', number), JSON.stringify(hosts(tag, 5000))));
    sent.length = 0;
    const crawl = { controller: { seeds: { value: seeds } } };
    await carryOutTakeover({ ...context, crawl, control: { state: 'PREPARING' } }, () => {});
    await seeds.scopeDumped();
    expect(sent).to.have.length(1);
    expect(dumped()).to.have.length(15_000).and.to.eql(worker.scope()[0]);
  });

  describe('its dump', () => {
    function setOf(prefix) {
      const set = new SurtPrefixSet();
      set.add(prefix);
      return set;
    }

    it('is written once for all lists that came while it waited, and the last wins', async () => {
      const dumps = [...'abc'].map((prefix) => dumpPrefixes(setOf(prefix), dumpPath()));
      await dumps[0];
      expect(new Set(dumps).size).to.equal(1);
      expect([dumped(), readdirSync(folder)]).to.eql([['c'], ['surts.dump']]);
    });

    it('is written through a link', async () => {
      symlinkSync('target', dumpPath());
      await dumpPrefixes(setOf('a'), dumpPath());
      expect([dumped(), lstatSync(dumpPath()).isSymbolicLink()]).to.eql([['a'], true]);
    });

    it('is written in place where no draft can be made', async () => {
      mkdirSync(`${dumpPath()}.new`);
      await dumpPrefixes(setOf('a'), dumpPath());
      expect(dumped()).to.eql(['a']);
    });

    it('is complete when the crawl ends', async () => {
      const { seeds } = await launch([]);
      await seeds.widenScope(list(['http://b.org/']));
      await seeds.stopOnMain();
      expect(dumped()).to.eql(['http://(org,b,)/']);
    });

    it('lets the crawl go on if the disk is full, and is written when that stops', async () => {
      const context = mainContext();
      const { seeds, main } = await launch([], context);
      main.accepting.dump = () => Promise.reject(Object.assign(new Error('no room'), { code: 'ENOSPC' }));
      await seeds.widenScope(list(['http://b.org/']));
      await seeds.scopeDumped();
      expect(context.messages.join()).to.contain('dumped when the crawl stops: no room');
      delete main.accepting.dump;
      await seeds.stopOnMain();
      expect(dumped()).to.eql(['http://(org,b,)/']);
    });

    it('tells of a failure, and is written again after the repair', async () => {
      const context = mainContext();
      const { seeds } = await launch([], context);
      rmSync(dumpPath());
      mkdirSync(dumpPath());
      await seeds.widenScope(list(['http://b.org/']));
      expect(await seeds.scopeDumped().catch(String)).to.contain('EISDIR');
      await seeds.stopOnMain();
      expect(context.messages.join()).to.contain('out of date');
      rmSync(dumpPath(), { recursive: true });
      await seeds.widenScope(list([]));
      await seeds.scopeDumped();
      expect(dumped()).to.eql(['http://(org,b,)/']);
    });
  });
});
