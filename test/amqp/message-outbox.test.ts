import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { MessageOutbox, nameOfNameless } from '../../src/amqp/message-outbox.js';
import { MemoryStore, State } from '../../src/store/index.js';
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
      describe: () => ({}),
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

  it('sets aside only the messages that are refused, and sends the rest in order', async () => {
    const [main, broker, sent] = [mainContext(), { isResting: false }, []];
    const outbox = await MessageOutbox.open<string>(main, 'folder', 'feed', {
      kind: 'AMQP',
      brokerOf: () => broker,
      async deliver(letters) {
        if (letters.some(([exchange]) => exchange === 'bad')) return new Error('not here');
        sent.push(...letters.map(([, message]) => message));
        return true;
      },
      describe: (exchange) => ({ exchange }),
      close: async () => {},
    });
    ['good', 'bad', 'good', 'bad', 'good'].forEach((exchange, number) => outbox.add(exchange, { number }));
    await outbox.close();
    expect(sent).to.eql([{ number: 0 }, { number: 2 }, { number: 4 }]);
    const file = join(main.jobDir, main.launchId, 'refused-messages.jsonl');
    expect(
      readFileSync(file, 'utf8')
        .trim()
        .split('\n')
        .map((line) => JSON.parse(line)),
    ).to.eql([1, 3].map((number) => ({ exchange: 'bad', reason: 'not here', message: { number } })));
    expect(main.logged).to.eql([
      `SEVERE Refused AMQP messages are set aside in ${file}. The first: not here`,
      `SEVERE 2 AMQP messages were refused. They are in ${file}.`,
    ]);
  });

  it('is found again by a nameless bean whose exchange was corrected', async () => {
    const store = new MemoryStore();
    for (const exchange of ['wrong', 'right']) {
      const state = new State(store);
      const main = mainContext({ lastingState: async () => state });
      expect(await nameOfNameless(main, 'folder', 'port', exchange)).to.equal('wrong port');
      state.stage();
    }
  });
});
