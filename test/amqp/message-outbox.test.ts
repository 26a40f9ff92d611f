import { expect } from 'chai';
import { MessageOutbox } from '../../src/amqp/message-outbox.js';
import { mainContext } from '../support/contexts.js';

describe('the outbox for a broker', () => {
  it('leaves the rest of a backlog to the next run once the launch is hurried', async () => {
    const [main, broker, sent] = [mainContext(), { isResting: false }, []];
    const outbox = await MessageOutbox.open(main, 'folder', 'feed', {
      kind: 'AMQP',
      brokerOf: () => broker,
      async deliver(letters) {
        sent.push(...letters.map(([, { number }]) => number));
        main.control.isHurried = true;
        return true;
      },
      close: async () => {},
    });
    const numbers = [...Array(700).keys()];
    for (const number of numbers) outbox.add('exchange', { number });
    await outbox.close();
    expect(main.logged).to.eql(["SEVERE 200 AMQP messages are unsent. The job's next run sends them."]);

    main.control.isHurried = false;
    await outbox.close();
    expect(sent).to.eql(numbers);
  });
});
