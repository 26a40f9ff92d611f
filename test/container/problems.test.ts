import { expect } from 'chai';
import { brief, load, overrides, problems } from './sample-job.js';

describe('problems', () => {
  it('come all at once, each with its line, bean and remedy', () => {
    expect(
      problems(`<bean id="v" class="test.Values" lazy-int="true">
        <property name="mode" value="STRICKT"/>
        <property name="legacy" value="true"/>
        <property name="scope" ref="hosp"/>
        <proprety name="text" value="x"/>
        <property name="count" value="\${count}"/></bean>
        <bean id="hops" class="test.Hop"/>
        <bean id="w" class="test.Values"
          p:count="13"/>
        <bean class="test.Picky" p:rule="w"/>`),
    ).to.deep.equal([
      'job.cxml:1: v: <bean> has no attribute "lazy-int" | Did you mean lazy-init?',
      'job.cxml:2: v: mode: "STRICKT" is not one of OPEN, STRICT | Did you mean STRICT?',
      'job.cxml:3: v: legacy: "true" is not supported | Leave it out.',
      'job.cxml:4: v: scope: there is no bean "hosp" | Did you mean hops?',
      'job.cxml:5: v: <proprety> is not supported in <bean> | Did you mean property?',
      'job.cxml:6: v: count: "${count}" is not a whole number | ${count} looks like a marker in a template. Put the real value in its place.',
      'job.cxml:7: hops: unknown class test.Hop | It is not part of Heritrix, and Java classes cannot be loaded. Did you mean test.Hops? Otherwise write a plug-in for it, or remove the bean.',
      'job.cxml:8: w: thirteen is unlucky',
      'job.cxml:10: Picky: rule: expected a Rule, but found "w" | To name a bean, write ref="w" instead of a value.',
      'job.cxml:10: Picky: name must be set | A name.',
    ]);
  });

  it('point to the element of a list', () => {
    const found = problems(
      '<bean id="v" class="test.Values"><property name="regexes"><list>\n<value>(</value>\n<value>a</value>\n<value>[</value></list></property></bean>',
    );
    expect(found.map((line) => line.split(': cannot')[0])).to.deep.equal([
      'job.cxml:2: v: regexes[0]',
      'job.cxml:4: v: regexes[2]',
    ]);
  });

  it('name every unknown class and nothing that only follows from one', () => {
    const found =
      problems(`<bean id="scope" class="x.Outer"><property name="a"><bean class="x.Inner"/></property></bean>
      <bean id="f" class="test.Frontier"/><bean id="v" class="test.Values" p:text="#{scope.a}"/>
      <bean id="s" class="test.Sequence"><property name="rules"><list><ref bean="scope"/></list></property></bean>${overrides('s.rules[4].a=1\nscope.b=2')}`);
    expect(found.map((line) => /unknown class (\S+)/.exec(line)?.[1])).to.deep.equal(['x.Outer', 'x.Inner']);
  });

  const faults = {
    '<bean id="a" class="test.Hops"/><bean id="a" class="test.Hops"/>': 'already used at line 1',
    '<bean class="test.Hops" p:comment="a"><property name="comment" value="b"/></bean>': 'comment is set twice',
    '<bean class="test.Hops"><property name="comment"/></bean>': 'has no value',
    '<bean class="test.Hops"><property name="comment" value="a"><value>b</value></property></bean>':
      'more than one value',
    '<bean class="test.Hops"><property value="a"/></bean>': 'needs the attribute "name"',
    '<bean class="test.Hops"/> --&gt;': 'the text "-->" cannot stand',
    '<bean class="test.Hops" init-method="go"/>': 'calls a Java method',
    '<bean class="test.Hops" factory-method="go"/>': 'factory method',
    '<bean class="test.Hops" autowire="constructor"/>': 'is not supported',
    '<bean class="test.Values" c:_0="1"/>': 'takes no <constructor-arg>',
    '<bean class="test.Hops" depends-on="none"/>': 'no bean "none"',
    '<context:component-scan base-package="a"/>': 'is not supported in <beans>',
    '<bean id="a"/>': 'has no class',
    '<bean id="a" parent="a"/>': 'its own parent',
    '<bean id="a" abstract="true"/><bean class="test.Values" p:other-ref="a"/>': 'is abstract',
    '<util:list id="a"><ref bean="a"/></util:list>': 'depends on itself',
    '<bean id="a" class="test.Values" scope="prototype" p:other-ref="a"/><bean class="test.Values" p:other-ref="a"/>':
      'contains itself',
    '<bean id="a" class="org.archive.spring.ConfigPath" p:base-ref="a"/>': 'its own base',
    '<alias name="a" alias="b"/><alias name="b" alias="a"/><bean class="test.Values" p:other-ref="a"/>': 'no bean "a"',
    [overrides('a.b=\\u12')]: 'backslash',
    [overrides('', 'p:ordr="1"')]: 'Did you mean order?',
  };
  for (const [body, fault] of Object.entries(faults)) {
    it(`say ${fault}`, () =>
      expect(problems(body))
        .to.have.length(1)
        .and.satisfy(([line]) => line.includes(fault)));
  }

  it('end a chain of references that is too long', () => {
    const chain = Array.from({ length: 4000 }, (_, i) => `<util:list id="a${i}"><ref bean="a${i + 1}"/></util:list>`);
    expect(problems(chain.join('')).join()).to.include('too long a chain');
  });
});

describe('notes', () => {
  it('warn of a marker that is left in a path', () => {
    expect(brief(load('<bean class="test.Values" p:dir="${job}/${launchId}"/>').notes[0])).to.include(
      '${job} looks like a marker',
    );
  });

  it('list settings without meaning and stray spaces that count', () => {
    const job = load(`<bean id="v" class="test.Values" p:legacy="false" p:count=" 1 " p:dir="a ">
      <property name="cachePercent" value="60"/>
      <property name="regex" value=".*pdf "/></bean>`);
    expect(job.notes.map(({ kind }) => kind)).to.deep.equal(['ignored', 'warning']);
    expect(brief(job.notes[0])).to.equal('job.cxml:2: v: cachePercent has no meaning here. There is no such cache.');
    expect(brief(job.notes[1])).to.include('job.cxml:3: v: regex: ".*pdf " starts or ends with white space');
  });
});
