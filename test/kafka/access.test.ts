import { expect } from 'chai';
import { accessOf, brokersFault } from '../../src/kafka/index.js';

describe('a list of Kafka brokers', () => {
  it("may have listeners' names and empty entries, as in Java", () => {
    expect(accessOf({ brokers: 'PLAINTEXT://a.test:1, SASL_SSL://[::1]:2,b.test,' })).to.eql({
      brokers: [
        { host: 'a.test', port: 1 },
        { host: '::1', port: 2 },
        { host: 'b.test', port: 9092 },
      ],
      tls: undefined,
      sasl: undefined,
    });
  });

  it('must name a broker', () => {
    for (const list of ['', ',', 'PLAINTEXT://', 'a.test:0']) expect(brokersFault(list), list).to.contain('HOST:PORT');
  });
});
