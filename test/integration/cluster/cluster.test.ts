import { broker } from './cluster.js';
import { describeFailures } from './failures.js';
import { describeMessages } from './messages.js';
import { describeSettings } from './settings.js';

// A broker takes long to start, so these share one.
describe('a crawl on several machines', function () {
  this.timeout(150_000);
  before(() => broker.start());
  after(() => broker.remove());

  describe('as nodes come and go', describeFailures);
  describe('and its settings', describeSettings);
  describe('and its brokers', describeMessages);
});
