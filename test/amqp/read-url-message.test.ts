import { expect } from 'chai';
import { readUrlMessage } from '../../src/amqp/read-url-message.js';

function uriWith(heritableData) {
  const parentUrlMetadata = { pathFromSeed: '', heritableData };
  const message = {
    method: 'GET',
    url: 'http://a.test/b',
    parentUrl: 'http://a.test/',
    headers: {},
    parentUrlMetadata,
  };
  return readUrlMessage(Buffer.from(JSON.stringify(message)));
}

const inheritedFrom = (heritableData) => uriWith(heritableData).inherited;

describe("a message's heritable data", () => {
  it('keeps collections, but not the list of its keys', () => {
    expect(inheritedFrom({ n: 1, tags: ['a', 'a', 'b'], by: { k: [true] }, heritable: ['n', 'tags', 'by'] })).to.eql({
      n: 1,
      tags: { set: ['a', 'b'] },
      by: { map: [['k', { set: [true] }]] },
    });
  });

  it("stays with the URI unless it is listed, and cannot set the crawler's own notes", () => {
    const uri = uriWith({ listed: 1, source: 'here', alwaysInScope: true, heritable: ['listed'] });
    expect(uri.inherited).to.eql({ listed: 1 });
    expect([uri.sourceTag, uri.isAlwaysInScope]).to.eql(['here', false]);
  });

  it('is refused if it is nested too deeply to be stored', () => {
    const deep = JSON.parse('['.repeat(21) + ']'.repeat(21));
    expect(() => inheritedFrom({ deep })).to.throw('more than 20 levels');
  });
});
