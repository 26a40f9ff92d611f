import { expect } from 'chai';
import { KafkaClient } from '../../src/kafka/kafka-client.js';
import { KafkaError } from '../../src/kafka/kafka-error.js';

describe('an outage of Kafka', () => {
  it('ends with a refusal too, since that is an answer', async function () {
    this.timeout(20_000);
    const events: string[] = [];
    const client = new KafkaClient(
      { brokers: [] },
      { milliseconds: Infinity, outageBegan: () => events.push('began'), outageEnded: () => events.push('ended') },
    );
    const attempt = () =>
      Promise.reject(
        events.length === 0 ? new KafkaError('NETWORK', 'away', true) : new KafkaError('UNKNOWN_MEMBER_ID', 'refused'),
      );
    expect(await client.persist(attempt).catch(({ code }) => code)).to.equal('UNKNOWN_MEMBER_ID');
    expect(events).to.deep.equal(['began', 'ended']);
  });
});
