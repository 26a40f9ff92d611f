import { join } from 'node:path';
import { expect } from 'chai';
import * as c from '../../src/container/index.js';
import {
  brief,
  document,
  Frontier,
  Hops,
  load,
  loadFile,
  overrides,
  problems,
  problemsOf,
  Sequence,
  SPRING,
  Values,
} from './sample-job.js';

const values = (properties, more = '') => load(`<bean id="v" class="test.Values">${properties}</bean>${more}`).get('v');

describe('bean definitions', () => {
  it('reads values, references, aliases and inner beans', () => {
    const job = load(`<description>A job.</description><context:annotation-config/>
      <bean id="scope" class="test.Sequence"><property name="rules"><list>
        <ref bean="third"/><bean class="test.OldHops"><property name="MaxHops"><value> 4 </value></property></bean>
      </list></property></bean>
      <bean name="hops, second" class="test.Hops" p:max-hops="3"/><alias name="second" alias="third"/>`);
    const [first, inner] = job.get('scope').rules.value;
    expect(first).to.equal(job.get('hops'));
    expect([first.maxHops.base, first.beanName, inner.maxHops.base]).to.deep.equal([3, 'hops', 4]);
    expect(inner.beanName).to.match(/^test\.OldHops#[\da-f]+$/);
    expect([job.labelOf(inner), job.originOf(inner).line, job.isTopLevel(inner)]).to.deep.equal([
      'scope.rules[1]',
      3,
      false,
    ]);
    expect(job.names).to.deep.equal(['scope', 'hops']);
  });

  it('reads sets, maps, props and null', () => {
    const v = values(`<property name="texts"><set><value>b</value><value>a</value><value>b</value></set></property>
      <property name="table"><props><prop key="k"> trimmed </prop></props></property>
      <property name="other"><map><entry key="a" value-ref="v"/><entry><key><value>b</value></key><idref bean="v"/></entry></map></property>
      <property name="source"><null/></property>`);
    expect(v.texts.value).to.deep.equal(['b', 'a']);
    expect(v.table.value.get('k')).to.equal('trimmed');
    expect([...v.other.value.values()]).to.have.ordered.members([v, 'v']);
    expect([v.source.value, v.source.isSet]).to.deep.equal([undefined, true]);
  });

  it('maps constructor arguments by place, index and name', () => {
    for (const rest of [
      '><constructor-arg value="5"/><constructor-arg value="x"/></bean>',
      '><constructor-arg value="x"/><constructor-arg index="0" value="5"/></bean>',
      'c:comment="x" c:_0="5"/>',
    ]) {
      const hops = load(`<bean id="h" class="test.Hops" ${rest}`).get('h');
      expect([hops.maxHops.base, hops.comment.value]).to.deep.equal([5, 'x']);
    }
  });

  it('inherits from a parent, merging where asked', () => {
    const job = load(`<bean id="base" abstract="true" class="test.Values" p:count="1" p:text="base">
        <property name="texts"><list><value>a</value></list></property></bean>
      <bean id="v" parent="base" p:count="2"><property name="texts"><list merge="true"><value>b</value></list></property></bean>
      ${overrides('base.text=overridden')}`);
    const v = job.get('v');
    expect([v.count.value, v.text.value, v.texts.value]).to.deep.equal([2, 'overridden', ['a', 'b']]);
    expect(job.ofType(Values)).to.have.length(1);
  });

  it('makes a prototype for each use, and a lazy bean only when it is used', () => {
    const job =
      load(`<bean id="p" class="test.Hops" scope="prototype"/><bean id="idle" class="test.Values" lazy-init="true"/>
      <bean id="s" class="test.Sequence"><property name="rules"><list><ref bean="p"/><ref bean="p"/></list></property></bean>`);
    expect(new Set(job.get('s').rules.value).size).to.equal(2);
    expect(job.beans).to.have.length(3);
    expect(job.notes.map(({ bean, message }) => `${bean}: ${message}`)).to.eql([
      'idle: the bean is lazy and no other uses it, so it does nothing',
    ]);
  });

  it('does not call a lazy parent or lazy properties idle', () => {
    const job = load(`<beans default-lazy-init="true"><bean id="base" class="test.Hops"/>
      <bean id="own" class="org.springframework.beans.factory.config.PropertiesFactoryBean" p:properties="h.maxHops=2"/></beans>
      <beans><bean id="h" parent="base"/><context:property-override properties-ref="own"/></beans>`);
    expect([job.get('h').maxHops.base, job.notes]).to.eql([2, []]);
  });

  it('reads only the beans of active profiles', () => {
    const body =
      '<beans profile="a"><bean id="a" class="test.Hops"/></beans><beans profile="!a"><bean id="b" class="test.Hops"/></beans>';
    expect(load(body).names).to.deep.equal(['b']);
    expect(load(body, { environment: { SPRING_PROFILES_ACTIVE: 'a' } }).names).to.deep.equal(['a']);
    const namesWith = (active) => load(body, { systemProperties: { 'spring.profiles.active': active } }).names;
    expect([namesWith('x, a'), namesWith('x a')]).to.deep.equal([['a'], ['b']]);
  });

  it('trims from a <prop> only what Java trims', () => {
    const table = '<property name="table"><props><prop key="k">\n \u3000a\u00a0 </prop></props></property>';
    expect(load(`<bean id="v" class="test.Values">${table}</bean>`).get('v').table.value.get('k')).to.equal(
      '\u3000a\u00a0',
    );
  });

  it('takes the classes of Java and Spring that spell values', () => {
    const v = values(
      `<property name="regexes" ref="patterns"/><property name="texts" ref="sorted"/>
      <property name="text"><bean class="${SPRING}PropertyPathFactoryBean" p:targetObject-ref="h" p:propertyPath="comment"/></property>
      <property name="count"><util:property-path path="h.maxHops"/></property>
      <property name="size"><util:constant static-field="java.lang.Integer.MAX_VALUE"/></property>
      <property name="ratio"><bean class="java.lang.Integer" factory-method="valueOf" c:_0="7"/></property>
      <property name="dir"><bean class="java.io.File" c:_0="/a" c:_1="b"/></property>
      <property name="table"><util:map><entry key="k"><bean class="java.lang.String" c:_0="s"/></entry></util:map></property>`,
      `<bean id="patterns" class="java.util.ArrayList"><constructor-arg><list><value>a+</value>
        <bean class="java.util.regex.Pattern" factory-method="compile" c:_0="b" c:_1="2"/></list></constructor-arg></bean>
      <bean id="sorted" class="java.util.TreeSet"><constructor-arg><util:list><value>z</value><value>y</value></util:list></constructor-arg></bean>
      <bean id="h" class="test.Hops" p:comment="remark"/><bean class="org.archive.spring.ConfigPathConfigurer"/>`,
    );
    expect(v.regexes.value.map((each) => each.source)).to.deep.equal(['a+', '(?i)b']);
    expect([v.text.value, v.count.value, v.size.value, v.ratio.value]).to.deep.equal(['remark', 20, 2147483647, 7]);
    expect([v.texts.value, v.dir.value.resolve(), v.table.value.get('k')]).to.deep.equal([['y', 'z'], '/a/b', 's']);
  });

  it('sorts a set or map whose class does', () => {
    const orderWith = (kind) => {
      const { texts, table } = values(`<property name="texts">
        <util:set set-class="java.util.${kind}Set"><value>b</value><value>a</value></util:set></property>
        <property name="table">
        <util:map map-class="java.util.${kind}Map"><entry key="d" value=""/><entry key="c" value=""/></util:map></property>`);
      return [...texts.value, ...table.value.keys()].join('');
    };
    expect([orderWith('Tree'), orderWith('LinkedHash')]).to.eql(['abcd', 'badc']);
  });

  it('lets an override turn a java.lang.Boolean off', () => {
    const flag = `<bean id="flag" class="java.lang.Boolean" c:_0="true"/>${overrides('flag.value=false')}`;
    expect(load(flag).get('flag')).to.equal(false);
  });

  it('refuses a java.lang.Boolean whose text Java would take for false', () => {
    const flag = (text) => values(`<property name="flag"><bean class="java.lang.Boolean" c:_0="${text}"/></property>`);
    expect(['TRUE', 'false', 'no'].map((text) => flag(text).flag.value)).to.eql([true, false, false]);
    expect(() => flag('yes')).to.throw('Java takes "yes" for false');
    for (const argument of [
      '<constructor-arg type="boolean" value="yes"/>',
      '<constructor-arg index="0"><value type="boolean"> 1 </value></constructor-arg>',
    ])
      expect(
        values(`<property name="flag"><bean class="java.lang.Boolean">${argument}</bean></property>`).flag.value,
      ).to.equal(true);
  });
});

describe('autowiring', () => {
  const frontier = '<bean id="f" class="test.Frontier"/>';
  const scopeOf = (beans) => load(frontier + beans).get('f').scope.value.beanName;

  it('wires cycles, lists and fallbacks, and never offers an inner bean', () => {
    const job = load(`<bean id="c" class="test.Controller"/>${frontier}<bean id="s" class="test.Sequence"/>`);
    const controller = job.get('c');
    expect(controller.frontier.value.controller.value).to.equal(controller);
    expect(controller.rules.value).to.have.ordered.members([job.get('s')]);
    expect(job.get('s').rules.value).not.to.include(controller.hops.value);
    expect(job.ofType(Hops)).to.have.length(3).and.include(controller.hops.value);
  });

  it('chooses by candidacy, then primary, then name', () => {
    expect(
      scopeOf('<bean id="scope" class="test.Hops" autowire-candidate="false"/><bean id="b" class="test.Hops"/>'),
    ).to.equal('b');
    expect(scopeOf('<bean id="scope" class="test.Hops"/><bean id="b" class="test.Hops" primary="true"/>')).to.equal(
      'b',
    );
    expect(scopeOf('<bean id="a" class="test.Hops"/><bean id="scope" class="test.Hops"/>')).to.equal('scope');
  });

  it('lets an explicit property and a qualifier decide', () => {
    const job =
      load(`<bean id="f" class="test.Frontier" p:scope-ref="first"/><bean id="p" class="test.Picky" p:name="n"/>
      <bean id="first" class="test.Hops"/><bean id="second" class="test.Hops"/>`);
    expect([job.get('f').scope.value.beanName, job.get('p').rule.value.beanName]).to.deep.equal(['first', 'second']);
  });

  it('reports a missing and an ambiguous bean', () => {
    expect(problems(frontier)[0]).to.include('job.cxml:1: f: scope: needs a Rule, and the config has none');
    expect(problems(`${frontier}<bean id="a" class="test.Hops"/><bean id="b" class="test.Hops"/>`)[0]).to.include(
      'has 2: a, b',
    );
  });

  it('wires by name and by type, but not simple values', () => {
    const others =
      '<bean id="scope" class="test.Hops"/><bean id="text" class="java.lang.String" c:_0="x"/><bean id="slow" class="org.archive.spring.Sheet"/>';
    const byName = load(`<bean id="v" class="test.Values" autowire="byName"/>${others}`).get('v');
    expect([byName.scope.value.beanName, byName.text.value, byName.sheets.value.size]).to.deep.equal(['scope', '', 0]);
    const byType = loadFile(document(`<bean id="v" class="test.Values"/>${others}`, 'default-autowire="byType"')).get(
      'v',
    );
    expect([byType.scope.value.beanName, [...byType.sheets.value.keys()]]).to.deep.equal(['scope', ['slow']]);
  });

  it('adds implicit beans only where the config has none of the class', () => {
    const options = { implicit: { hops: Hops, frontier: Frontier } };
    expect(load('<bean id="own" class="test.Hops"/>', options).names).to.deep.equal(['own', 'frontier']);
    expect(
      load('', { ...options, overrides: [['hops.maxHops', '2']] }).get('frontier').scope.value.maxHops.base,
    ).to.equal(2);
  });

  it('orders beans after what they depend on', () => {
    const job = load(`<bean id="f" class="test.Frontier" depends-on="late"/><bean id="s" class="test.Sequence"/>
      <bean id="free" class="org.archive.spring.ConfigString"/><bean id="late" class="org.archive.spring.ConfigString"/>`);
    expect(job.beans.map((each) => job.labelOf(each))).to.deep.equal([
      'late',
      's.rules[0]',
      's.rules[1]',
      's',
      'f',
      'free',
    ]);
  });
});

describe('paths', () => {
  it('start from the job folder or their base, and follow the launch', () => {
    const job = load(`<bean id="v" class="test.Values"><property name="other">
      <bean class="org.archive.spring.ConfigPath" c:_0="name" c:_1="sub " p:base="/base"/></property></bean>`);
    const v = job.get('v');
    job.setLaunchId('2026');
    expect(v.dir.value.resolve()).to.equal(join(job.jobDir, '2026/logs'));
    expect(v.dirs.value[0].under(v.dir.value).resolve()).to.equal(join(job.jobDir, '2026/logs/warcs'));
    expect(v.dirs.value[0].under('out').resolve()).to.equal(join(job.jobDir, 'out/warcs'));
    expect(v.other.value.resolve()).to.equal('/base/sub');
    expect([...job.configPaths().keys()]).to.have.members(['v.dir', 'v.dirs[0]', 'v.other', 'v.other.base']);
  });

  it('warn of a base that their bean does not use', () => {
    const notesWith = (lines) => load(`<bean id="v" class="test.Values"/>${overrides(lines)}`).notes.map(brief);
    for (const harmless of ['v.dir.base=/a', 'v.dir=/a\nv.dirs[0].base=/a', 'v.dirs[0]=/b\nv.dirs[0].base=/a'])
      expect(notesWith(harmless)).to.eql([]);
    expect(notesWith('\nv.dirs[0].base=/a')).to.eql([
      'job.cxml:2: v: dirs: its base is not used, because a relative path here starts from the folder of v | Write the whole path instead.',
    ]);
  });

  it('tell of the files that are read', () => {
    const job = load('<bean id="f" class="org.archive.spring.ConfigFile" p:path="a.txt"/>', {
      files: { 'a.txt': 'x' },
    });
    const read = [];
    job.onFileRead((file) => read.push(file));
    expect([[...job.get('f').lines()], read]).to.deep.equal([['x'], [join(job.jobDir, 'a.txt')]]);
  });
});

describe('sheets', () => {
  const sheet = (name, entries) =>
    `<bean id="${name}" class="org.archive.spring.Sheet"><property name="map"><map>${Object.entries(entries)
      .map(([key, value]) => `\n<entry key="${key}" value="${value}"/>`)
      .join('')}</map></property></bean>`;
  const beans =
    '<bean id="s" class="test.Sequence"/><bean id="h" class="test.Hops"/><bean id="v" class="test.Values"/>';

  it('combine into one interned overlay in which later sheets win', () => {
    const job = load(
      beans + sheet('a', { 'h.maxHops': 1, 's.rules[1].enabled': false }) + sheet('b', { 'h.maxHops': 2 }),
    );
    const [a, b] = job.ofType(c.Sheet);
    const under = (...sheets) => ({ overlay: c.combineSheets(sheets) });
    expect([under(a, b), under(b, a), under()].map((uri) => job.get('h').maxHops.for(uri))).to.deep.equal([2, 1, 20]);
    expect(job.get('s').rules.value.map((rule) => rule.enabled.for(under(a, b)))).to.deep.equal([true, false]);
    expect(under(a, b).overlay).to.equal(under(a, b).overlay);
    job.assign('b.map[h.maxHops]', '9');
    expect(job.get('h').maxHops.for(under(a, b))).to.equal(9);
  });

  it('lose the entries that a new map lacks, and take none from a map that is refused', () => {
    const job = load(beans + sheet('a', { 'h.maxHops': 1 }));
    const uri = { overlay: c.combineSheets(job.ofType(c.Sheet)) };
    const read = () => [job.get('h').maxHops.for(uri), job.get('s').rules.value[1].enabled.for(uri)];
    const off = ['s.rules[1].enabled', false];
    expect(() => job.assign('a.map', new Map([off, ['h.maxHops', 'x']]))).to.throw('not a whole number');
    expect(read()).to.deep.equal([1, true]);
    job.assign('a.map', new Map([off]));
    expect(read()).to.deep.equal([20, false]);
  });

  it('are checked entry by entry', () => {
    expect(
      problems(beans + sheet('a', { 'h.maxHop': 1, 'hh.maxHops': 1, 'h.maxHops': 'x', 'v.count': 1 })),
    ).to.deep.equal([
      'job.cxml:2: a: h.maxHop: Hops has no property "maxHop" | Did you mean maxHops?',
      'job.cxml:3: a: hh.maxHops: there is no bean "hh" | Did you mean h?',
      'job.cxml:4: a: h.maxHops: "x" is not a whole number | Write digits only, without a unit or separators.',
      'job.cxml:5: a: v.count: no property of Values can differ between URIs | Set it on the bean itself.',
    ]);
  });

  it('warn of entries that Heritrix loads and then passes over', () => {
    const job = load(beans + sheet('a', { 'h.comment': 'x', 'h.MaxHops': 1 }));
    expect(job.notes.map(brief))
      .to.have.length(2)
      .and.satisfy((notes) => notes.every((note) => note.includes('no effect in a sheet')));
    expect(job.get('h').maxHops.isOverlaid).to.equal(false);
  });
});

describe('a live change', () => {
  it('sets a path, adds new beans at the end, and changes nothing when it is at fault', () => {
    const job = load('<bean id="s" class="test.Sequence"/>');
    const before = [...job.beans];
    job.assign('s.rules[0].maxHops', '3');
    expect(problemsOf(() => job.assign('s.rules[0].maxHops', 'x'))[0]).to.include('not a whole number');
    expect(job.read('s.rules[0].maxHops')).to.equal(3);
    const added = c.configure(new Sequence(), { rules: [] });
    job.assign('s.rules[2]', added);
    expect(job.beans).to.have.ordered.members([...before, added]);
  });
});
