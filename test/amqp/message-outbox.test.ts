import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect } from 'chai';
import { MessageOutbox } from '../../src/amqp/message-outbox.js';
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
        return { status: 'done' };
      },
      describe: () => ({}),
      close: async () => {},
    });
    const numbers = [...Array(700).keys()];
    for (const number of numbers) outbox.add('exchange', { number });
    await outbox.close();
    expect(main.logged).to.eql(["SEVERE 200 AMQP messages are unsent. The job's next run tries them again."]);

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
        if (letters.some(([exchange]) => exchange === 'bad')) return { status: 'refused', reason: 'not here' };
        sent.push(...letters.map(([, message]) => message));
        return { status: 'done' };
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

  it('warns of a backlog that no feed claims, and keeps it for a feed of that name', async () => {
    const [store, broker, sent] = [new MemoryStore(), { isResting: false }, []];
    async function run(names: string[], status: 'done' | 'failed') {
      const state = new State(store);
      const main = mainContext({ lastingState: async () => state });
      const outboxes = [];
      for (const name of names) {
        const outbox = await MessageOutbox.open(main, 'folder', name, {
          kind: 'AMQP',
          brokerOf: () => broker,
          async deliver(letters) {
            if (status === 'done') sent.push(...letters.map(([from]) => `${from} by ${name}`));
            return { status };
          },
          describe: () => ({}),
          close: async () => {},
        });
        if (status === 'failed') outbox.add(name, {});
        outboxes.push(outbox);
      }
      for (const outbox of outboxes) await outbox.close();
      state.stage();
      return main.logged;
    }
    await run(['a', 'b'], 'failed');
    expect(await run(['c', 'b'], 'done')).to.eql([
      'WARNING 1 AMQP messages wait for a feed that was removed, renamed or moved. To send them, give a feed the id "a".',
    ]);
    expect(await run(['a'], 'done')).to.eql([]);
    expect(sent).to.eql(['b by b', 'a by a']);
  });
});
