import { expect } from 'chai';
import { readUrlMessage } from '../../src/amqp/read-url-message.js';

function inheritedFrom(heritableData) {
  const parentUrlMetadata = { pathFromSeed: '', heritableData };
  const message = {
    method: 'GET',
    url: 'http://a.test/b',
    parentUrl: 'http://a.test/',
    headers: {},
    parentUrlMetadata,
  };
  return readUrlMessage(Buffer.from(JSON.stringify(message))).inherited;
}

describe("a message's heritable data", () => {
  it('keeps collections, but not the list of its keys', () => {
    expect(inheritedFrom({ n: 1, tags: ['a', 'a', 'b'], by: { k: [true] }, heritable: ['n', 'tags', 'by'] })).to.eql({
      n: 1,
      tags: { set: ['a', 'b'] },
      by: { map: [['k', { set: [true] }]] },
    });
  });

  it('is refused if it is nested too deeply to be stored', () => {
    const deep = JSON.parse('['.repeat(21) + ']'.repeat(21));
    expect(() => inheritedFrom({ deep })).to.throw('more than 20 levels');
  });
});
