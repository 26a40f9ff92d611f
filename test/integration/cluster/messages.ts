import { setTimeout as sleep } from 'node:timers/promises';
import { connect } from 'amqplib';
import { expect } from 'chai';
import { KafkaCourier } from '../../../src/amqp/kafka-courier.js';
import { accessOf } from '../../../src/kafka/index.js';
import { KafkaClient } from '../../../src/kafka/loaded.js';
import { mainContext } from '../../support/contexts.js';
import { afterTest, links, until } from '../support/index.js';
import { LOGIN } from '../support/kafka.js';
import { hasRabbitMq, startRabbitMq } from '../support/rabbitmq.js';
import { broker, Cluster, startWeb } from './cluster.js';

export function describeMessages(): void {
  it('outlasts the expiry of a login, with requests under way', async () => {
    const access = accessOf({ brokers: broker.withLogin, caFile: broker.certificate });
    const sasl = { mechanism: 'PLAIN', username: LOGIN.user, password: LOGIN.password } as const;
    const client = new KafkaClient({ ...access, sasl }, { milliseconds: 0 });
    afterTest(() => client.close());
    const end = performance.now() + 1.5 * LOGIN.lastsMs;
    const keepAsking = async () => {
      while (performance.now() < end) await client.greet();
    };
    await Promise.all([keepAsking(), keepAsking()]);
  });

  it('takes neither records that it cannot unpack nor a message that is too large for an outage', async () => {
    const topic = 'packed';
    await broker.use(async (client) => {
      await client.createTopic(topic, 1, { 'compression.type': 'snappy', 'max.message.bytes': '1000' });
      await client.send([{ topic, partition: 0, value: 'text' }]);
      const failure = await client.read('test', [{ topic, partition: 0, offset: 0 }], 0).catch((error) => error);
      expect(failure).to.include({ code: 'UNREADABLE', isPassing: false });
    });
    const courier = new KafkaCourier(accessOf({ brokers: broker.plain }), () => topic, {
      log: () => expect.fail('an alert'),
    });
    afterTest(() => courier.close());
    expect(JSON.stringify(await courier.deliver([[null, { text: 'x'.repeat(1500) }]]))).to.contain('MESSAGE_TOO_LARGE');
  });

  it("gives a feed's own topic to messages whose topic is refused, unless another feed names it", async () => {
    const main = mainContext();
    const [courier] = ['own', 'bad name'].map(
      (topic) => new KafkaCourier(accessOf({ brokers: broker.plain }), () => topic, main),
    );
    afterTest(() => courier.close());
    const outcomes = [];
    for (const topic of ['former', 'bad name', 'bad former'])
      outcomes.push((await courier.deliver([[topic, {}]])).status);
    expect(outcomes).to.eql(['done', 'failed', 'done']);
    await broker.use(async (client) => {
      for (const topic of ['former', 'own']) expect(await client.ends(topic), topic).to.include(1);
    });
  });

  it("waits on all nodes for an answer over AMQP, and gives its seeds to every node's scope", async function () {
    if (!hasRabbitMq) this.skip();
    const rabbit = await startRabbitMq();
    const connection = await connect(rabbit.url);
    afterTest(() => connection.close().finally(() => rabbit.stop()));
    const web = await startWeb(({ path }) => (path === '/' ? links('/inner') : 'a page'));
    const bean = (id: string, name: string) => `<bean id="${id}" class="org.archive.${name}"/>`;
    const cluster = new Cluster(web, {
      seeds: [web.url('/only', 'home.test')],
      beans:
        bean('publisher', 'modules.AMQPPublishProcessor') +
        bean('receiver', 'crawler.frontier.AMQPUrlReceiver') +
        bean('waiter', 'modules.AMQPUrlWaiter'),
      after: { fetchHttp: 'publisher' },
      settings: {
        'publisher.amqpUri': rabbit.url,
        'receiver.amqpUri': rabbit.url,
        'crawlController.runWhileEmpty': true,
        'statisticsTracker.intervalSeconds': 1,
      },
    });
    const nodes = [await cluster.add(), await cluster.add()];
    const isEmpty = ({ job }) => job.read('job.log').includes('EMPTY') && job.read('job.log').includes('3 of 6');
    await until(() => nodes.every(isEmpty));
    await sleep(1500);
    for (const { job } of nodes) expect(job.read('job.log')).not.to.contain('STOPPING');

    const channel = await connection.createChannel();
    for (const host of web.hosts) {
      const url = web.url('/', host);
      const parentUrlMetadata = { pathFromSeed: '', heritableData: {} };
      const message = { url, method: 'GET', headers: {}, parentUrl: url, parentUrlMetadata, isSeed: true };
      channel.publish('umbra', 'requests', Buffer.from(JSON.stringify(message)));
    }
    await cluster.ended();
    for (const host of web.hosts) expect(web.paths(host), host).to.include('/inner');
  });
}
