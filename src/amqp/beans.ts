import { CrawlLogFeed } from './crawl-log-feed.js';
import { KafkaCrawlLogFeed } from './kafka-crawl-log-feed.js';
import { ScopeFeed } from './scope-feed.js';
import { UrlPublisher } from './url-publisher.js';
import { UrlReceiver } from './url-receiver.js';
import { UrlWaiter } from './url-waiter.js';

export const amqpBeans = [CrawlLogFeed, KafkaCrawlLogFeed, ScopeFeed, UrlPublisher, UrlReceiver, UrlWaiter];
