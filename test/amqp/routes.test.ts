import { expect } from 'chai';
import { CrawlLogFeed } from '../../src/amqp/crawl-log-feed.js';
import { Routes } from '../../src/amqp/routes.js';
import { configure, NO_OVERLAY } from '../../src/container/index.js';

describe('the route of a waiting message', () => {
  const routesOf = (beanName: string, routingKey: string) =>
    new Routes(Object.assign(configure(new CrawlLogFeed(), { routingKey }), { beanName }));

  it('follows a bean with an id', () => {
    const destination = routesOf('feed', 'first').destinationOf(NO_OVERLAY);
    expect(routesOf('feed', 'second').current('routingKey', destination)).to.equal('second');
  });

  it('is not given up while another feed names it', () => {
    const [launch, one, other] = [{}, routesOf('one', 'first'), routesOf('other', 'second')];
    for (const routes of [one, other]) routes.join(launch);
    expect([one.giveUp('routingKey', 'second'), one.giveUp('routingKey', 'third')]).to.eql([false, true]);
  });
});
