import { join } from 'node:path';
import { expect } from 'chai';
import { packModel, readConfig, unpackModel } from '../../src/container/index.js';
import { document, folderWith } from './sample-job.js';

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
    const model = read(BODY.replace('한\n', '한'));
    expect(model.variables.environment).to.eql({ items: 'i', origin: 'o' });
    expect(asData(unpackModel(packModel(model)))).to.eql(asData(model));
  });

  it('gives the texts of a list the place of the list', () => {
    const [{ value: list }] = unpackModel(packModel(read(BODY))).beans.get('v').properties;
    expect(list.items[1].items[0]).to.eql({ kind: 'text', text: '한\n', origin: list.origin });
  });
});
