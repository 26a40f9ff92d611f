export { reportBeans } from './beans.js';
export { CrawlLimitEnforcer } from './crawl-limit-enforcer.js';
export { formatBytes, formatDecimal, formatDuration } from '../java/index.js';
export { CrawlerLoggerModule } from './logs/crawler-logger-module.js';
export { CrawlReport } from './reports/crawl-report.js';
export type { Snapshot } from './statistics/snapshot.js';
export { StatisticsTracker } from './statistics/statistics-tracker.js';
export { hashBucket } from './hash-bucket.js';
export { mimeTypeOf } from './mime-type.js';
