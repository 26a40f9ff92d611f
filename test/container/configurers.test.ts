import { userInfo } from 'node:os';
import { expect } from 'chai';
import { brief, load, overrides, problems, SPRING } from './sample-job.js';

/** A container's user may have no account. */
function accountOrNone() {
  try {
    return userInfo();
  } catch {
    return { username: '?', homedir: process.env.HOME ?? '?' };
  }
}

const V = '<bean id="v" class="test.Values"/>';

describe('overrides', () => {
  it("follow Java's Properties syntax", () => {
    const v = load(V + overrides('\n# v.count=1\n  v.count : 2\nv.text=a\\tb\\\n   \\u0041\nv.flag true\n')).get('v');
    expect([v.count.value, v.text.value, v.flag.value, v.count.origin.line]).to.deep.equal([2, 'a\tbA', true, 3]);
  });

  it('reach into lists, maps, inner beans and defaults', () => {
    const job = load(`${V}<bean id="s" class="test.Sequence"/><bean id="f" class="test.Frontier"/>
      ${overrides("s.rules[1].maxHops=5\nf.scope.enabled=false\nv.texts[1]=b\nv.table['a.b']=c\nv.dirs[0].path=w\nv.source.value=y\nv.source=x")}`);
    const v = job.get('v');
    expect(job.get('s').rules.value.map((rule) => rule.maxHops.base)).to.deep.equal([20, 5]);
    expect(job.get('s').enabled.base).to.equal(false);
    expect([v.texts.value, [...v.table.value], v.dirs.value[0].configured]).to.deep.equal([
      ['a', 'b'],
      [['a.b', 'c']],
      'w',
    ]);
    expect([...v.source.value.lines()]).to.deep.equal(['y']);
  });

  it('apply in order, the command line last, and a replaced value is never converted', () => {
    const count = (body, options = {}) =>
      load(`<bean id="v" class="test.Values" p:count="bad"/>${body}`, options).get('v').count.value;
    expect(count(overrides('v.count=1') + overrides('v.count=2'))).to.equal(2);
    expect(count(overrides('v.count=1') + overrides('v.count=2', 'p:order="1"'))).to.equal(1);
    expect(count(overrides('v.count=1'), { overrides: [['v.Count', '3']] })).to.equal(3);
  });

  it('cannot change a configurer, which is a warning in the config and an error on the command line', () => {
    const body = V + overrides('o.properties=v.count=1', 'p:order="1"') + overrides('v.count=2', 'id="o"');
    const job = load(body);
    expect(job.get('v').count.value).to.equal(2);
    expect(job.notes.map(brief).join()).to.contain('"o.properties" can have no effect, since o is read before any');
    expect(problems(body, { overrides: [['o.value', 'x']] })).to.eql([
      '--set o.value: "o.value" can have no effect, since o is read before any override' +
        ' | Override the setting that you mean, as bean.property=value.',
    ]);
  });

  describe('that reach one setting by different paths', () => {
    const graph = `${V}<bean id="h" class="test.Hops"/>
      <bean id="s" class="test.Sequence"><property name="rules"><list><ref bean="h"/></list></property></bean>`;
    const loadWith = (own, ...set) => load(graph + overrides(own), { overrides: set.map((pair) => pair.split('=')) });

    it('leave the last word to the command line', () => {
      for (const job of [
        loadWith('s.rules[0].maxHops=1', 'h.maxHops=2'),
        loadWith('h.maxHops=1', 's.rules[0].maxHops=2'),
      ])
        expect([job.get('h').maxHops.base, job.notes]).to.eql([2, []]);
    });

    it('let the command line replace a whole value whose part the config sets', () => {
      const job = loadWith('v.dir.path=a\nv.source.value=a\nv.texts[0]=a', 'v.dir=b', 'v.source=b', 'v.texts=b');
      const { dir, source, texts } = job.get('v');
      expect([dir.value.configured, ...source.value.lines(), ...texts.value]).to.eql(['b', 'b', 'b']);
    });

    it('keep the other elements that the config sets', () => {
      const job = loadWith('v.table[a]=1\nv.texts=x', 'v.table[b]=2', 'v.texts[1]=y');
      const { table, texts } = job.get('v');
      expect([Object.fromEntries(table.value), texts.value, job.notes]).to.eql([{ a: '1', b: '2' }, ['x', 'y'], []]);
    });

    it('warn of the one that is not used', () => {
      const job = loadWith('\nh.maxHops=1\ns.rules[0].maxHops=2');
      expect([job.get('h').maxHops.base, ...job.notes.map(brief)]).to.eql([
        2,
        'job.cxml:3: h: maxHops: the value is not used, because s.rules[0].maxHops names the same setting | Remove one of the two.',
      ]);
      expect(loadWith('h.maxHops=1\nh.hopLimit=2').notes[0].message).to.contain('h.hopLimit names the same');
    });

    it('follow the order of the command line', () => {
      const paths = ['h.maxHops', 'h.hopLimit', 's.rules[0].maxHops'];
      for (const first of paths)
        for (const last of paths) {
          const job = loadWith('h.maxHops=1\nh.hopLimit=2', `${first}=3`, `${last}=4`);
          expect(job.get('h').maxHops.base, `${first}, then ${last}`).to.equal(4);
        }
      expect(loadWith('', 'v.texts[0]=a', 'v.texts=b').get('v').texts.value).to.eql(['b']);
    });

    it("keep the config's other settings of a value that the command line replaces", () => {
      const job = loadWith('v.dir.base=/data\nv.scope.maxHops=5', 'v.dir=b', 'v.scope=#{h}');
      expect([job.get('v').dir.value.resolve(), job.get('h').maxHops.base]).to.eql(['/data/b', 5]);
    });

    it('keep a part from the command line when the config replaces the whole afterwards', () => {
      const job = load(
        `${V}<bean id="w" class="test.Values" p:other-ref="v"/>${overrides('w.other.dir=/a\nw.other.texts=a')}`,
        {
          overrides: [
            ['v.dir.path', '/b'],
            ['v.texts[0]', 'b'],
          ],
        },
      );
      expect([job.get('v').dir.value.resolve(), job.get('v').texts.value]).to.eql(['/b', ['b']]);
    });

    it("rank the same in a parent's child as in the parent", () => {
      const job = load(`${V}<bean id="w" parent="v"/>${overrides('v.texts[0]=a\nv.dirs[0].path=a')}`, {
        overrides: [
          ['v.texts', 'b'],
          ['v.dirs', "#{{'b', 'c'}}"],
          ['v.dir.path', 'a'],
          ['v.dir', 'b'],
        ],
      });
      for (const { texts, dirs, dir } of [job.get('v'), job.get('w')])
        expect([...texts.value, ...[dir.value, ...dirs.value].map((path) => path.configured)].join('')).to.equal(
          'bbbc',
        );
    });

    it('need no warning if they agree, as when a child inherits one', () => {
      expect(loadWith('h.maxHops=2\ns.rules[0].maxHops=2').notes).to.eql([]);
      expect(load(`${graph}<bean id="t" parent="s"/>${overrides('s.rules[0].maxHops=#{1 + 1}')}`).notes).to.eql([]);
    });

    for (const [kind, beans] of Object.entries({
      parent: '<bean id="p" class="test.Hops" abstract="true"/><bean id="a" parent="p"/><bean id="b" parent="p"/>',
      prototype: '<bean id="p" class="test.Hops" scope="prototype" name="a b"/>',
    })) {
      it(`may make an exception from a ${kind}`, () => {
        const body = `${beans}<bean id="s" class="test.Sequence">
          <property name="rules"><list><ref bean="a"/><ref bean="b"/></list></property></bean>`;
        for (const job of [
          load(body + overrides('p.maxHops=9\ns.rules[0].maxHops=7')),
          load(body + overrides('s.rules[0].maxHops=7'), { overrides: [['p.maxHops', '9']] }),
        ])
          expect([job.get('s').rules.value.map(({ maxHops }) => maxHops.base), job.notes]).to.eql([[7, 9], []]);
      });
    }
  });

  it('come from files, which win over the entries in the config', () => {
    const files = { 'a.properties': '\ufeffv.text=한\r\nv.count=4' };
    const v = load(V + overrides('v.count=1', 'p:location="file:a.properties"'), { files }).get('v');
    expect([v.text.value, v.count.value]).to.deep.equal(['한', 4]);
    expect(
      load(V + overrides('v.count=1', 'p:location="a.properties" p:localOverride="true"'), { files }).get('v').count
        .value,
    ).to.equal(1);
    const job = load(
      `${V}<context:property-override location="a.properties,b.properties" ignore-resource-not-found="true"/>`,
      { files },
    );
    expect(job.notes.map(brief)).to.deep.equal(['job.cxml:1: b.properties does not exist and is skipped']);
  });

  it('warn when a file is read as ISO-8859-1, unless its encoding is given', () => {
    const files = { 'a.properties': 'v.text=é' };
    const job = load(`${V}<context:property-override location="a.properties"/>`, { files });
    expect([job.get('v').text.value, job.notes.length]).to.deep.equal(['Ã©', 1]);
    expect(
      load(`${V}<context:property-override location="a.properties" file-encoding="UTF-8"/>`, { files }).get('v').text
        .value,
    ).to.equal('é');
  });

  it('are blamed on their own line', () => {
    const text = '\nv.cont=1\n<!-- two\nlines -->\nw.count=1\nv.texts[5]=x\nhttp://example.org/\nv.size=1 # one';
    expect(problems(V + overrides(text), { overrides: [['v.flag', 'maybe']] })).to.deep.equal([
      'job.cxml:2: v: Values has no property "cont" | Did you mean count?',
      'job.cxml:5: w.count: there is no bean "w" | Did you mean v?',
      'job.cxml:6: v: texts[5]: texts has no element [5] | It has 1, counted from 0.',
      'job.cxml:7: the override "http" does not name a bean and a property | If this is a seed, put it in the seeds, not among the overrides.',
      'job.cxml:8: v: size: "1 # one" is not a whole number | Move the comment to a line of its own.',
      '--set v.flag: v: flag: "maybe" is neither true nor false | Write true or false.',
    ]);
  });

  it('only warn under ignoreInvalidKeys', () => {
    expect(load(V + overrides('w.count=1\nv.cont=1\nx', 'p:ignoreInvalidKeys="true"')).notes).to.have.length(3);
  });
});

describe('placeholders', () => {
  const variables = { systemProperties: { both: 'system', loop: '${loop}' }, environment: { ONLY_ENV: 'env' } };
  const textWith = (configurer, text) =>
    load(
      `<util:properties id="own"><prop key="both">own</prop><prop key="key">both</prop></util:properties>
      ${configurer}<bean id="v" class="test.Values" p:text="${text}"/>`,
      variables,
    ).get('v').text.value;
  const modern = '<context:property-placeholder properties-ref="own"/>';
  const classic = (more = '') =>
    `<bean class="${SPRING}PropertyPlaceholderConfigurer" p:properties-ref="own" ${more}/>`;

  it('may stand in other brackets, which their defaults may hold too', () => {
    const square = classic('p:placeholderPrefix="$[" p:placeholderSuffix="]"');
    expect(textWith(square, '$[both:[a-z]+] $[none:[a-z]+]')).to.equal('own [a-z]+');
  });

  for (const [text, filled] of Object.entries({
    '${no\\:ne:a\\:b}': 'a\\:b',
    '\\${none:${both}}': '${none:own}',
    '${open ${both}': '${open own',
    '${none${both}}': '${noneown}',
    '${none:{a}b}': '{a}b',
  })) {
    it(`read ${text} as Spring does`, () =>
      expect(textWith(classic('p:ignoreUnresolvablePlaceholders="true"'), text)).to.equal(filled));
  }

  it('may open and close with the same mark', () => {
    const alike = classic('p:placeholderPrefix="@" p:placeholderSuffix="@"');
    expect(textWith(alike, 'me\\@x.org @both@@key@')).to.equal('me@x.org ownboth');
  });

  it('fill both names of an alias', () => {
    const job = load(`<context:property-placeholder/><alias name="\${rule:h}" alias="\${as:z}"/>
      <bean id="v" class="test.Values" p:scope-ref="z"/><bean id="h" class="test.Hops"/>`);
    expect(job.get('v').scope.value.beanName).to.equal('h');
  });

  it("do not let an alias take another bean's name", () => {
    const beans = `${V}<bean id="h" class="test.Hops"/><alias name="h" alias="\${as:v}"/>`;
    expect(problems(`<context:property-placeholder/>${beans}`)).to.eql([
      'job.cxml: the alias "${as:v}": "v" is already the name of another bean | Rename one of the two.',
    ]);
  });

  it('may lack a value in the location of a file that is optional', () => {
    const configurer = (more) => `<context:property-override location="file:\${conf}/a.properties" ${more}/>`;
    expect(load(configurer('ignore-resource-not-found="true"')).notes[0].message).to.contain('is skipped');
    expect(problems(configurer(''))[0]).to.contain('${conf} has no value');
  });

  it('have defaults, nest, and leave the launch id', () => {
    expect(textWith(modern, '${none:a:b} ${${key}} ${none:${only.env}} ${launchId}')).to.equal(
      'a:b system env ${launchId}',
    );
  });

  it('look in the order of their configurer', () => {
    expect(textWith(classic(), '${both} ${ONLY_ENV}')).to.equal('own env');
    expect(textWith(classic('p:systemPropertiesModeName="SYSTEM_PROPERTIES_MODE_OVERRIDE"'), '${both}')).to.equal(
      'system',
    );
    expect(textWith(classic('p:placeholderPrefix="%{"'), '%{both} ${both}')).to.equal('own ${both}');
  });

  it('stay as they are without a configurer or with a lenient one', () => {
    expect(textWith('', '${both}')).to.equal('${both}');
    expect(textWith(classic('p:ignoreUnresolvablePlaceholders="true"'), '${none}')).to.equal('${none}');
  });

  it('stop the job when they have no value or no end', () => {
    expect(() => textWith(modern, '${none}')).to.throw('${none} has no value');
    expect(() => textWith(modern, '${loop}')).to.throw('refers to itself');
    const systemProperties = Object.fromEntries(
      Array.from({ length: 40 }, (_, i) => [`a${i}`, `\${a${i + 1}:x}`.repeat(9)]),
    );
    expect(
      problems('<context:property-placeholder/><bean class="test.Values" p:count="${a0}"/>', { systemProperties }),
    ).to.have.length(1);
  });

  it('fill class names, references and the overrides before them', () => {
    const job = load(`${overrides('v.count=${n:6}')}<context:property-placeholder/>
      <bean id="v" class="\${class:test.Values}" p:scope-ref="\${rule:h}"/><bean id="h" class="test.Hops"/>`);
    expect([job.get('v').count.value, job.get('v').scope.value.beanName]).to.deep.equal([6, 'h']);
  });
});

describe('expressions', () => {
  const variables = { systemProperties: { 'a.b': 'p' }, environment: { SET: 'e', EMPTY: '', SECRET: 's' } };
  const body = (text) =>
    `<bean id="v" class="test.Values" p:text="${text}"/><bean id="h" class="test.Hops"/>${overrides('h.comment=late')}`;
  const cases = {
    "#{systemEnvironment['SET'] ?: 'd'}/#{ systemEnvironment['EMPTY'] ?: 'd' }/#{systemEnvironment['NONE'] ?: -1}":
      'e/d/-1',
    "#{systemProperties['a.b']}#{systemEnvironment[SET]}#{systemEnvironment.SET}#{systemEnvironment['NONE']}.": 'pee.',
    "#{systemEnvironment['SET'] ?: localhost}": 'e',
    '#{2.0 * 3}': '6.0',
    '#{1e7} #{1.5e-4}': '1.0E7 1.5E-4',
    "#{systemEnvironment['SEC' + 'RET']} #{T(System).getenv()['SET']} #{T(System).getProperties()['a.b']}": 's e p',
    '#{2147483647 + 1} #{2147483647L + 1}': '-2147483648 2147483648',
    '#{h.comment}/${launchId}': 'late/${launchId}',
    '#{@h.getMaxHops() * 2 + 1} #{7 / 2} #{7 / 2.0} #{2.0 * 3} #{-7 % 4}': '41 3 3.5 6.0 -3',
    "#{h.maxHops gt 5 and !false ? 'it''s}' : 'no'}": "it's}",
    "#{'a' + 1 + h.comment.toUpperCase()}": 'a1LATE',
    "#{T(java.lang.Long).MAX_VALUE} #{T(System).getenv('SET')} #{{1,2}[1]}": '9223372036854775807 e 2',
  };
  for (const [text, value] of Object.entries(cases)) {
    it(`evaluates ${text}`, () => expect(load(body(text), variables).get('v').text.value).to.equal(value));
  }

  it('give beans and numbers as they are', () => {
    const v = load(
      '<bean id="v" class="test.Values" p:scope="#{h}" p:size="#{1024L * 1024 * 1024 * 5}"/><bean id="h" class="test.Hops"/>',
    ).get('v');
    expect([v.scope.value.beanName, v.size.value]).to.deep.equal(['h', 5 * 2 ** 30]);
  });

  it('are evaluated in the <prop> of a <util:properties>, but not in its file', () => {
    const job = load(
      `<util:properties id="u" location="a.properties"><prop key="own">#{1 + 1}</prop></util:properties>
      <bean id="v" class="test.Values" p:table-ref="u"/>`,
      { files: { 'a.properties': "#a comment\nk#{1}=\nsum=#{1 + 1}\npassword=a##{'b" } },
    );
    expect(Object.fromEntries(job.get('v').table.value)).to.eql({
      own: '2',
      'k#{1}': '',
      sum: '#{1 + 1}',
      password: "a##{'b",
    });
  });

  it('name what they cannot do', () => {
    const faults = {
      '#{localhost}': 'no bean "localhost"',
      '#{h.coment}': 'Did you mean comment?',
      '#{1 +': 'no end',
      '#{1/0}': 'by zero',
      "#{T(Integer).parseInt('10', 16)}": 'parseInt() with 2 arguments is not supported',
      "#{'ab'.startsWith('b', 1)}": 'startsWith() with 2 arguments is not supported',
      "#{'a'.intern()}": 'intern() is not supported',
    };
    for (const [text, fault] of Object.entries(faults)) expect(problems(body(text))[0]).to.include(fault);
  });

  it("know Java's own system properties, which -D may replace", () => {
    const text =
      "#{systemProperties['user.home']} ${user.name} ${java.io.tmpdir:/none} #{T(System).getProperty('user.dir')}";
    const valueWith = (systemProperties) =>
      load(`${body(text)}<context:property-placeholder/>`, { systemProperties }).get('v').text.value;
    const { homedir, username } = accountOrNone();
    expect(valueWith({})).to.equal(`${homedir} ${username} /tmp ${process.cwd()}`);
    expect(valueWith({ 'user.home': '/h' })).to.equal(`/h ${username} /tmp ${process.cwd()}`);
  });

  it('warn of a system property that only Java has, unless it is given', () => {
    const lines = overrides("h.maxHops=1\nv.text=#{systemProperties['heritrix.home']}/${java.home:x}");
    const notesWith = (systemProperties) =>
      load(body('') + lines, { systemProperties }).notes.map(({ line, remedy }) => `${line} ${remedy}`);
    expect(notesWith({})).to.eql(['2 Give it with -Dheritrix.home=….', '2 Give it with -Djava.home=….']);
    expect(notesWith({ 'heritrix.home': '/h', 'java.home': '/j' })).to.eql([]);
    expect(
      load(body('${heritrix.home}') + '<context:property-placeholder/>', { environment: { HERITRIX_HOME: '/h' } })
        .notes,
    ).to.eql([]);
  });
});
