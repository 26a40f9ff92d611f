import { expect } from 'chai';
import { CrawlLogFeed } from '../../src/amqp/crawl-log-feed.js';
import { Routes } from '../../src/amqp/routes.js';
import { configure, NO_OVERLAY, Sheet } from '../../src/container/index.js';

describe('the route of a waiting message', () => {
  const routesOf = (beanName: string, routingKey: string) =>
    new Routes(Object.assign(configure(new CrawlLogFeed(), { routingKey }), { beanName }));

  it('follows a bean with an id', () => {
    const destination = routesOf('feed', 'first').destinationOf(NO_OVERLAY);
    expect(routesOf('feed', 'second').current('routingKey', destination)).to.equal('second');
  });

  it("takes a sheet's corrected login, by the sheet's own name or by its broker", () => {
    const [feed, sheet] = [configure(new CrawlLogFeed(), {}), configure(new Sheet(), { name: 'real' })];
    const [wrong, right] = ['amqp://a:wrong@b.test/v', 'amqp://a:right@b.test/v'];
    sheet.put(feed.amqpUri, right);
    const routes = new Routes(feed, () => new Map([['key', sheet]]));
    expect(routes.current('amqpUri', [null, null, wrong, ['real']])).to.equal(right);
    routes.giveUp('amqpUri', wrong);
    expect(routes.current('amqpUri', [null, null, wrong])).to.equal(right);
  });

  it('is not given up while another feed names it', () => {
    const [launch, one, other] = [{}, routesOf('one', 'first'), routesOf('other', 'second')];
    for (const routes of [one, other]) routes.join(launch);
    expect([one.giveUp('routingKey', 'second'), one.giveUp('routingKey', 'third')]).to.eql([false, true]);
  });
});
