// Importing this loads the Kafka client.
export { readStatus, statusText } from './crawl-status.js';
export { openCrawl } from './open-crawl.js';
