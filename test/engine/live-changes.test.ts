import { expect } from 'chai';
import { LiveChanges, loadJob } from '../../src/engine/index.js';
import type { Change } from '../../src/engine/live/change.js';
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

  it('adds no other rule for a removed one if the config has gained a rule since', async () => {
    const first = await launched();
    first.run('scope.rules.add(scope.rules.remove(5))');
    const rule = /<bean class="[\w.]+\.RejectDecideRule"\s*\/>/;
    const next = await launched({ state: first.state, edit: (config) => config.replace(rule, '$&$&') });
    expect(next.order()).to.equal('012345678910');
    expect(next.warnings.at(-1)).to.include('the config has been edited around scope.rules[5]');
  });

  it('takes a path without a digest for the place that a rule had at that change', async () => {
    const state = new State(new MemoryStore());
    const log = state.table('live');
    for (const key of ['0000000000', '0000000001']) {
      const value = [1, 2, 0].map((place) => ({ bean: `scope.rules[${place}]` }));
      log.put(key, { path: 'scope.rules', operation: 'set', value });
    }
    expect((await launched({ state })).order()).to.equal('201');
  });

  it('leaves a node as it leaves the others once its own changes have come back', async () => {
    const [own, other] = [await launched(), await launched()];
    const shared: Change[] = [];
    own.live.share = (change) => shared.push(structuredClone(change));
    own.run(`${MOVE}; list = fetchHttp.acceptHeaders; list.clear(); list << 'A: 1'`);
    for (const change of shared) {
      own.live.adopt(change, true);
      other.live.adopt(change, false);
    }
    for (const { order, container } of [own, other, await launched({ state: own.state })])
      expect([order(), container.read('fetchHttp.acceptHeaders')]).to.eql(['2013467895', ['A: 1']]);
  });
});
