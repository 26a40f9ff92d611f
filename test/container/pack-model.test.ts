import { join } from 'node:path';
import { expect } from 'chai';
import { buildContainer, packModel, readConfig, unpackModel } from '../../src/container/index.js';
import { document, folderWith, registry } from './sample-job.js';

const BODY = `<import resource="more.xml"/><alias name="v" alias="other"/>
<bean id="v" class="test.Values">
  <property name="list"><list><value>a</value><set><value>한\n</value><null/></set><ref bean="h"/></list></property>
  <property name="map"><map><entry key="origin" value="#{environment['items']} #{environment['origin']}"/></map></property>
</bean>`;

const asData = (model) => JSON.parse(JSON.stringify(model, (_, value) => (value instanceof Map ? [...value] : value)));

describe('a packed model', () => {
  const read = (body) => {
    const more = document('\n<bean id="h" class="test.Hops"/>');
    const folder = folderWith({ 'job.cxml': document(body), 'more.xml': more });
    const options = { environment: { items: 'i', origin: 'o' }, overrides: [['stray.value', '1']] };
    return readConfig(join(folder, 'job.cxml'), options);
  };

  it('unpacks to the same beans, places and variables', () => {
    const model = read(BODY);
    expect(model.variables.environment).to.eql({ items: 'i', origin: 'o' });
    expect(asData(unpackModel(packModel(model)))).to.eql(asData(model));
  });

  it('does not take variables for a list', () => {
    const environment = { kind: 'list', items: 'i' };
    const model = readConfig(join(folderWith({ job: document('') }), 'job'), { environment });
    expect(unpackModel(packModel(model)).variables.environment).to.eql(environment);
  });

  const listed = (attributes, values, list = '<list>') =>
    `<bean ${attributes}><property name="texts">${list}${values.map((text) => `<value>${text}</value>`).join('')}</list></property></bean>`;
  const LISTS = [
    listed('id="plain" class="test.Values"', ['b', '한', 'b']),
    listed('id="empty" class="test.Values"', []),
    listed('id="computed" class="test.Values"', ['c', '#{plain.texts[1]}']),
    listed('id="merging" parent="plain"', ['d'], '<list merge="true">'),
    listed('id="replacing" parent="plain"', ['e']),
  ].join('');
  const unpacked = () => unpackModel(packModel(readConfig(join(folderWith({ job: document(LISTS) }), 'job'))));

  it('holds a list of plain texts without a node for each', () => {
    expect(unpacked().beans.get('plain').properties[0].value.texts).to.eql(['b', '한', 'b']);
  });

  it('does the same for a set and for a list in a map, and leaves a set with repeats to drop them', () => {
    const [a, b] = ['<value>a</value>', '<value>b</value>'];
    const entries = [`<list>${a}${a}</list>`, `<set>${a}${b}</set>`, `<set>${a}${a}</set>`]
      .map((value, key) => `<entry key="${key}">${value}</entry>`)
      .join('');
    const model = unpackModel(
      packModel(
        read(`<bean id="v" class="test.Values"><property name="other"><map>${entries}</map></property></bean>`),
      ),
    );
    const nodes = model.beans.get('v').properties[0].value.entries.map(([, node]) => node.texts ?? node.kind);
    expect(nodes).to.eql([['a', 'a'], ['a', 'b'], 'set']);
  });

  it('gives every list its values, also with expressions and parents', () => {
    const container = buildContainer(unpacked(), registry);
    expect(Object.fromEntries(container.names.map((name) => [name, container.get(name).texts.value]))).to.eql({
      plain: ['b', '한', 'b'],
      empty: [],
      computed: ['c', '한'],
      merging: ['b', '한', 'b', 'd'],
      replacing: ['e'],
    });
  });

  it('lets a live change replace one text of a list, and leaves those who inherit it alone', () => {
    const container = buildContainer(unpacked(), registry);
    container.assign('plain.texts[1]', 'x');
    expect(container.get('plain').texts.value).to.eql(['b', 'x', 'b']);
    expect(container.get('merging').texts.value).to.eql(['b', '한', 'b', 'd']);
  });
});
