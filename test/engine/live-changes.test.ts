import { expect } from 'chai';
import { LiveChanges, loadJob } from '../../src/engine/index.js';
import { addsBack, type Change } from '../../src/engine/live/change.js';
import { runOperatorScript } from '../../src/script/index.js';
import { MemoryStore, State } from '../../src/store/index.js';
import { mainContext } from '../support/contexts.js';
import { jobFolder, type Spec } from './profile-job.js';

/** A launch of the profile. With the state of an earlier one, it continues that. */
async function launched({ state, ...spec }: Spec & { state?: State } = {}) {
  const { container } = await loadJob(jobFolder(spec), {});
  const [live] = container.ofType(LiveChanges);
  const warnings: string[] = [];
  const log = (level: string, message: string) => level === 'WARNING' && warnings.push(message);
  state?.stage();
  const main = mainContext({ log, store: state?.store, resumed: state !== undefined });
  const configured = container.read('scope.rules') as object[];
  await live.startOnMain(main);
  return {
    live,
    container,
    warnings,
    state: main.state as State,
    run: (source: string) =>
      runOperatorScript(source, 'groovy', { call: (call) => live.objects.callNow(call) }, () => {}),
    /** The rules of the scope, by their places in the config. */
    order: () => (container.read('scope.rules') as object[]).map((rule) => configured.indexOf(rule)).join(''),
  };
}

/** Two nodes. `deliver` hands both what the first has shared, after any earlier changes of a third node. */
async function cluster() {
  const [own, other] = [await launched(), await launched()];
  const shared: Change[] = [];
  own.live.share = (change) => shared.push(JSON.parse(JSON.stringify(change)));
  const deliver = (...earlier: Change[]) => {
    for (const change of [...earlier, ...shared]) {
      own.live.adopt(change, shared.includes(change));
      other.live.adopt(change, false);
    }
  };
  return { own, other, shared, deliver };
}

const withFirstRule = (name: string) => (config: string) =>
  config.replace(/<bean class="[\w.]+\.RejectDecideRule"/, `<bean class="org.archive.modules.deciderules.${name}"/>$&`);

const MOVE = 'rule = scope.rules.remove(5); scope.rules.add(rule); scope.rules.add(0, scope.rules.remove(2))';

describe('the log of live changes', () => {
  it('moves rules, and does so again in a continued launch', async () => {
    const first = await launched();
    first.run(`${MOVE}; rule.regexList.add(~'a')`);
    const next = await launched({ state: first.state });
    expect([first.order(), next.order(), next.warnings]).to.eql(['2013467895', '2013467895', []]);
    expect(next.container.read('scope.rules[9].regexList')).to.eql(['a']);
  });

  it('counts places in the list as it is when an argument has changed it', async () => {
    const { run, order } = await launched();
    run('scope.rules.add(3, scope.rules.remove(2)); scope.rules.set(7, scope.rules.set(8, scope.rules[7]))');
    expect(order()).to.equal('0132456879');
  });

  it('takes back a rule that an earlier script has left in appCtx.data', async () => {
    const { run, order } = await launched();
    run('appCtx.data.off = scope.rules.remove(5)');
    expect(order()).to.equal('012346789');
    expect(() => run("appCtx.data.off.regexList.add(~'a')")).to.throw('add it back first');
    run("scope.rules.add(5, appCtx.data.remove('off'))");
    expect(order()).to.equal('0123456789');
  });

  it('finds a rule again after the config has gained one of another kind', async () => {
    const first = await launched();
    first.run('scope.rules.add(scope.rules[2])');
    const next = await launched({ state: first.state, edit: withFirstRule('AcceptDecideRule') });
    expect([next.order(), next.warnings]).to.eql(['0123456789103', []]);
  });

  it('adds no other rule if the config has gained one of the same kind', async () => {
    const first = await launched();
    first.run('scope.rules.add(scope.rules[2])');
    const next = await launched({ state: first.state, edit: withFirstRule('TooManyHopsDecideRule') });
    expect(next.order()).to.equal('012345678910');
    expect(next.warnings.at(-1)).to.include('the bean that was scope.rules[2] is not found');
  });

  const LIST_RULE = /<bean class="[\w.]+\.MatchesListRegexDecideRule">.*?<\/bean>/s;
  for (const [what, edit] of Object.entries<Spec['edit']>({
    'another decision': (config) => config.replace(LIST_RULE, (rule) => rule.replace('"REJECT"', '"ACCEPT"')),
    'an id': (config) => {
      const rule = LIST_RULE.exec(config)![0];
      return config
        .replace(rule, '<ref bean="traps"/>')
        .replace('</beans>', `${rule.replace('<bean', '$& id="traps"')}$&`);
    },
  })) {
    it(`keeps the changes to a list after the config has given one of its rules ${what}`, async () => {
      const first = await launched();
      first.run('scope.rules.remove(7); scope.rules.add(scope.rules.remove(5))');
      const next = await launched({ state: first.state, edit });
      expect([next.order(), next.warnings]).to.eql(['012346895', []]);
    });
  }

  for (const [before, after, order] of [
    [['ACCEPT', 'REJECT'], ['REJECT', 'REJECT'], '10'],
    [['ACCEPT', 'REJECT'], ['NONE', 'ACCEPT'], '01'],
    [['ACCEPT', 'REJECT'], ['REJECT', 'ACCEPT'], '01'],
  ] as [string[], string[], string][]) {
    it(`tells rules that decided ${before.join()} apart when they decide ${after.join()}`, async () => {
      const rule = (decision: string) =>
        `<bean class="org.archive.modules.deciderules.MatchesRegexDecideRule" p:decision="${decision}" p:regex="a"/>`;
      const withRules = (decisions: string[]) => (config: string) =>
        config
          .replace('<beans', '$& xmlns:p="http://www.springframework.org/schema/p"')
          .replace(/<bean class="[\w.]+\.RejectDecideRule"/, `${decisions.map(rule).join('')}$&`);
      const first = await launched({ edit: withRules(before) });
      first.run('scope.rules.add(1, scope.rules.remove(0))');
      const next = await launched({ state: first.state, edit: withRules(after) });
      expect([next.order(), next.warnings]).to.eql([`${order}234567891011`, []]);
    });
  }

  it('does not add a rule back if its removal has given way to the config', async () => {
    const first = await launched();
    first.run('scope.rules.add(scope.rules.remove(5))');
    const next = await launched({ state: first.state, edit: withFirstRule('AcceptDecideRule') });
    expect([next.order(), next.warnings.length]).to.eql(['012345678910', 2]);
  });

  it('takes a path without a key for the place that a rule had at that change', async () => {
    const state = new State(new MemoryStore());
    const log = state.table('live');
    for (const key of ['0000000000', '0000000001']) {
      const value = [1, 2, 0].map((place) => ({ bean: `scope.rules[${place}]` }));
      log.put(key, { path: 'scope.rules', operation: 'set', value });
    }
    expect((await launched({ state })).order()).to.equal('201');
  });
});

describe("the live changes of a cluster's node", () => {
  for (const earlier of [[], [{ path: 'fetchHttp.sendReferer', operation: 'set', value: false }]] as Change[][]) {
    it(`leave it as they leave the others, after ${earlier.length} of another node`, async () => {
      const { own, other, deliver } = await cluster();
      own.run(`scope.rules[6].enabled = false; ${MOVE}; list = fetchHttp.acceptHeaders; list.clear(); list << 'A: 1'`);
      deliver(...earlier);
      for (const { order, container } of [own, other, await launched({ state: own.state })]) {
        expect([order(), container.read('fetchHttp.acceptHeaders')]).to.eql(['2013467895', ['A: 1']]);
        expect([5, 6].map((place) => container.read(`scope.rules[${place}].enabled`))).to.eql([false, true]);
      }
    });
  }

  it('may put an item or a rule into a list twice', async () => {
    const { own, other, deliver } = await cluster();
    own.run(`fetchHttp.acceptHeaders = ['A: 1']; fetchHttp.acceptHeaders << 'A: 1'
      scope.rules.remove(0); scope.rules.add(scope.rules[1])`);
    deliver();
    for (const { order, container } of [own, other])
      expect([order(), container.read('fetchHttp.acceptHeaders')]).to.eql(['1234567892', ['A: 1', 'A: 1']]);
  });

  it('suit a node that reads only paths, up to the first that adds a rule back', async () => {
    const { own, other, shared } = await cluster();
    own.run('scope.rules.remove(9); scope.rules.remove(0); rule = scope.rules.remove(1); scope.rules.add(rule)');
    expect(shared.map(({ value }) => addsBack(value))).to.eql([false, false, false, true]);
    for (const change of shared.slice(0, 3))
      other.live.adopt(JSON.parse(JSON.stringify(change).replaceAll('"key"', '"unknown"')), false);
    expect(other.order()).to.equal('1345678');
  });
});
