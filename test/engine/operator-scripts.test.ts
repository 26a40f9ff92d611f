import { setImmediate as nextTurn } from 'node:timers/promises';
import { setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';
import { expect } from 'chai';
import { LiveChanges, loadJob } from '../../src/engine/index.js';
import { JavaPattern } from '../../src/java/index.js';
import { ContextData } from '../../src/script/heritrix/context-data.js';
import { runOperatorScript, type JobCall, type Language } from '../../src/script/index.js';
import { jobFolder } from './profile-job.js';

const SHEET = `<bean id="slow" class="org.archive.spring.Sheet"><property name="map"><map>
  <entry key="disposition.minDelayMs" value="100"/><entry key="disposition.delayFactor" value="2"/>
  <entry key="disposition.forceRetire" value="false"/>
</map></property></bean>`;

/** What a script prints in a job that is built, with `JOB` for the job's folder. */
async function printed(source: string, language: Language = 'groovy'): Promise<string> {
  return (await builtJob())(source, language);
}

/** Gives a function that runs a script. `onOutput` and `onCall` are called while that waits. */
async function builtJob() {
  const { container } = await loadJob(jobFolder({ beans: SHEET }), {});
  const { objects } = container.ofType(LiveChanges)[0];
  return (source: string, language: Language = 'groovy', onOutput = () => {}, onCall = (_: JobCall) => {}): string => {
    let all = '';
    const write = (_, text: string) => ((all += text), onOutput());
    runOperatorScript(source, language, { call: (call) => (onCall(call), objects.callNow(call)) }, write);
    return all.replaceAll(container.jobDir, 'JOB');
  };
}

const valueOf = (expression: string, before = '') => printed(`${before}\nrawOut.print(${expression})`);

describe("an operator's script", () => {
  it("finds logs and WARCs under their bean's folder", async () => {
    expect(await valueOf('[loggerModule.crawlLogPath.file, warcWriter.storePaths*.file, bdb.dir.file]')).to.equal(
      '[JOB/${launchId}/logs/crawl.log, [JOB/${launchId}/warcs], JOB/state]',
    );
  });

  it("gets a sheet's values as numbers and booleans", async () => {
    const old = "sheetOverlaysManager.putSheetOverlay('slow', 'disposition.minDelayMs', '200')";
    const now = "slow.map['disposition.minDelayMs']";
    expect(
      await valueOf(`[${old} + 1, ${now} * 2, slow.map['disposition.forceRetire'] ? 1 : 0, slow.map.values()]`),
    ).to.equal('[101, 400, 0, [200, 2.0, false]]');
  });

  it('changes a list within a sheet', async () => {
    const before = `slow.map['fetchHttp.acceptHeaders'] = ['A: 1']
      slow.map['fetchHttp.acceptHeaders'].add('B: 2')`;
    expect(await valueOf("slow.map['fetchHttp.acceptHeaders']", before)).to.equal('[A: 1, B: 2]');
  });

  it('is refused a change that would be lost', async () => {
    const failureOf = (source: string) => printed(source).catch((error) => error.message);
    expect(
      await failureOf(`sheetOverlaysManager.addSurtAssociation('http://(a,', 'slow')
        sheetOverlaysManager.sheetNamesBySurt['http://(a,'].remove('slow')`),
    ).to.include('line 2: a change to what getSheetNamesBySurt() gives');
  });

  it('changes an older copy of a list without undoing later changes', async () => {
    const before = `fetchHttp.acceptHeaders = ['A: 1', 'B: 2', 'C: 3']; old = fetchHttp.acceptHeaders
      fetchHttp.acceptHeaders.add('D: 4'); fetchHttp.acceptHeaders.remove('B: 2')
      old.remove('A: 1'); old.add(0, 'E: 5')`;
    expect(await valueOf('fetchHttp.acceptHeaders', before)).to.equal('[E: 5, C: 3, D: 4]');
  });

  it("changes an older copy of a sheet's map without undoing later changes", async () => {
    const before = `old = slow.map
      slow.map['disposition.maxDelayMs'] = 7; slow.map['disposition.minDelayMs'] = 1
      old['disposition.minDelayMs'] = 100; old.remove('disposition.delayFactor')
      old['fetchHttp.acceptHeaders'] = ['A: 1']; old['fetchHttp.acceptHeaders'].add('B: 2')`;
    expect(await valueOf('slow.map.values()', before)).to.equal('[100, false, 7, [A: 1, B: 2]]');
  });

  it('compiles only the new patterns when it edits a list many times', async () => {
    const compile = JavaPattern.compile;
    let count = 0;
    JavaPattern.compile = (source) => ((count += Number(source.startsWith('trap'))), compile(source));
    const before = `40.times { scope.rules[5].regexList.add(~"trap$it") }
      20.times { scope.rules[5].regexList.remove(0) }
      sheetOverlaysManager.putSheetOverlay('slow', 'scope.rules[5].regexList', [])
      20.times { slow.map['scope.rules[5].regexList'].add(~"trap$it") }
      list = scope.rules[5].regexList`;
    const shown = "[list.size(), list[0], 'trap39' ==~ list[-1], slow.map['scope.rules[5].regexList'][-1]]";
    const result = await valueOf(shown, before).finally(() => (JavaPattern.compile = compile));
    expect(result).to.equal('[20, trap20, true, trap19]');
    expect(count).to.be.at.most(3 * 60);
  });

  it('leaves no notes on the config behind', async () => {
    const { container } = await loadJob(jobFolder(), {});
    const { notes } = container;
    container.assign('fetchHttp.acceptHeaders', ['A: 1 ']);
    expect([container.read('fetchHttp.acceptHeaders'), container.notes]).to.eql([['A: 1 '], notes]);
  });

  it('removes what it has added to a copy of a list, and is told of an item at fault', async () => {
    const before = `list = scope.rules[5].regexList; list << ~'a' << ~'b'; list.remove(0); list << ~'c'; list.remove(1)
      try { list.add('(') } catch (e) { rawOut.print(e.message.contains('scope.rules[5].regexList')) }`;
    expect(await valueOf('scope.rules[5].regexList', before)).to.equal('true[b]');
  });

  it('goes on editing a copy of a list after an item was refused', async () => {
    const before = `list = scope.rules[5].regexList;
      ['a', '(', 'b', 'c'].each { try { list.add(it) } catch (e) {} }
      list.remove('b')`;
    expect(await valueOf('scope.rules[5].regexList', before)).to.equal('[a, c]');
  });

  it('does not offer a refused item or entry again with the very next edit', async () => {
    const before = `list = scope.rules[5].regexList; list.addAll(['a', 'b']); map = slow.map
      try { list.add('(') } catch (e) {}; list.remove('a')
      try { map['fetchHttp.timeoutSeconds'] = 'soon' } catch (e) {}; map['disposition.minDelayMs'] = 1`;
    expect(await valueOf('[scope.rules[5].regexList, slow.map.values()]', before)).to.equal('[[b], [1, 2.0, false]]');
  });

  it('replaces an item after another has been refused in its place', async () => {
    const before = `list = scope.rules[5].regexList; list.addAll(['a', 'b'])
      try { list[0] = '(' } catch (e) {}; list[0] = 'c'`;
    expect(await valueOf('[list, scope.rules[5].regexList]', before)).to.equal('[[c, b], [c, b]]');
  });

  it('changes a bean that has moved in its list', async () => {
    const before = `rule = scope.rules[5]; rule.regexList.add(~'a'); scope.rules.remove(0); rule.regexList.add(~'b')`;
    expect(await valueOf('scope.rules[4].regexList', before)).to.equal('[a, b]');
  });

  it('sorts the names of beans, and a list that is in order', async () => {
    const before = "sheetOverlaysManager.addSurtAssociation('http://(a,', 'slow')";
    const sorted = "[appCtx.beanDefinitionNames.sort()[0], sheetOverlaysManager.sheetNamesBySurt['http://(a,'].sort()]";
    expect(await valueOf(sorted, before)).to.equal('[acceptSurts, [slow]]');
  });

  it("tells beans apart by Heritrix's supertypes", async () => {
    const imports = 'import org.archive.modules.extractor.*\nimport org.archive.crawler.framework.*';
    const found = '[fetchHttp, extractorHttp, extractorHtml].findAll { it instanceof Extractor }*.beanName';
    expect(
      await valueOf(`[${found}, extractorHttp instanceof ContentExtractor, frontier instanceof Frontier]`, imports),
    ).to.equal('[[extractorHttp, extractorHtml], false, true]');
  });

  it("gets a sheet's fractions, text and empty values as they were given", async () => {
    const before = `fetchHttp.httpProxyHost = 'proxy.test'
      slow.map = ['disposition.delayFactor': '0.1', 'preselector.blockByRegex': 'a.*', 'fetchHttp.httpProxyHost': '']`;
    expect(await valueOf("[slow.map.values(), slow.map['preselector.blockByRegex'].length()]", before)).to.equal(
      '[[0.1, a.*, ], 3]',
    );
  });

  it('takes the set of seen URIs for one kind of filter', async () => {
    const kinds = '[seen instanceof SetBasedUriUniqFilter, seen instanceof FPMergeUriUniqFilter]';
    expect(await valueOf(kinds, 'import org.archive.crawler.util.*\nseen = frontier.uriUniqFilter')).to.equal(
      '[true, false]',
    );
  });

  it('is refused what Heritrix fills by itself, unless that was set', async () => {
    const failureOf = (expression: string) => valueOf(expression).catch((error) => error.message);
    expect(await failureOf('seeds.seedListeners')).to.include('reading seedListeners is not supported');
    expect(await failureOf('metadata.availableRobotsPolicies')).to.include('reading availableRobotsPolicies');
    expect(await valueOf('metadata.availableRobotsPolicies', 'metadata.availableRobotsPolicies = [:]')).to.equal('[:]');
  });

  it('lists the classes of the rules', async () => {
    expect(await valueOf('scope.rules*.class*.simpleName')).to.match(/^\[RejectDecideRule, SurtPrefixedDecideRule, /);
  });
});

describe('appCtx.data', () => {
  it('is shared by scripts of all languages', async () => {
    const run = await builtJob();
    run("appCtx.data.n = 1; job.jobContext.data.put(2, [1.50, 'a'] as Set); appCtx.data.gone = true");
    run('d = appCtx.getData(); d.put("n", d.get("n") + 1); d.remove("gone");', 'beanshell');
    run('appCtx.data.putIfAbsent("n", 9); appCtx.data.putIfAbsent("m", 3)', 'js');
    expect(run('d = appCtx.data; rawOut.print([d, d.size(), d.keySet(), d.none, d[2] instanceof Set])')).to.equal(
      '[[n:2, 2:[1.50, a], m:3], 3, [n, 2, m], null, true]',
    );
    expect(run('appCtx.data.clear(); rawOut.print(appCtx.data.isEmpty())')).to.equal('true');
  });

  it('follows changes to a collection for as long as it holds that', async () => {
    const run = await builtJob();
    run(
      "d = appCtx.data; m = [:]; d.a = m; d.b = m; m.list = []; d.a.list << 1; old = []; d.c = old; d.c = 'x'; old << 1",
    );
    run('appCtx.data.a.list << 2');
    expect(run('rawOut.print(appCtx.data)')).to.equal('[a:[list:[1, 2]], b:[list:[1]], c:x]');
  });

  it("refuses a change that would undo another script's", async () => {
    const run = await builtJob();
    const other = () => void run('appCtx.data.list << 2');
    expect(() => run("l = appCtx.data.list = [1]; rawOut.print('now'); l << 3", 'groovy', other)).to.throw(
      '"list" in appCtx.data has changed',
    );
    expect(run('rawOut.print(appCtx.data.list)')).to.equal('[1, 2]');
  });

  it('gives from put and remove the value that they took away, even if another script has just changed it', async () => {
    const run = await builtJob();
    const racing = (source: string, other: string) =>
      run(source, 'groovy', undefined, ({ method }) => method === 'putData' && run(other));
    expect(racing("rawOut.print(appCtx.data.put('l', [1]))", "appCtx.data.l = 'first'")).to.equal('first');
    expect(racing("rawOut.print(appCtx.data.remove('l'))", 'appCtx.data.l << 2')).to.equal('[1, 2]');
    expect(run("l = appCtx.data.l = []; appCtx.data.remove('l') << 1; rawOut.print([l, appCtx.data])")).to.equal(
      '[[1], [:]]',
    );
  });

  it('keeps no copy on a thread whose script has let go of it', async () => {
    const data = new ContextData(
      () => '{"list":[1]}',
      () => null,
    );
    const copy = new WeakRef(data.get('key') as object);
    await nextTurn();
    setFlagsFromString('--expose-gc');
    runInNewContext('gc()');
    expect(copy.deref()).to.equal(undefined);
    expect(data.get('key')).to.eql([1]);
  });

  it('refuses what it cannot hold', async () => {
    const run = await builtJob();
    expect(() => run('appCtx.data.f = { it }')).to.throw('this Closure in appCtx.data is not supported');
    expect(() => run('appCtx.data.l = []; appCtx.data.l << frontier')).to.throw('this ArrayList in appCtx.data');
    expect(() => run('appCtx.data.m = [[:].withDefault { 0 }]')).to.throw('a map with a default');
    expect(() => run('appCtx.data.n = null')).to.throw('cannot hold null');
    expect(run('rawOut.print(appCtx.data)')).to.equal('[l:[]]');
  });
});
