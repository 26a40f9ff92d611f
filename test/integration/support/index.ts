export { inheritrix, start, type Run, type RunResult } from './command.js';
export { readCrawlLog, type LogLine } from './crawl-log.js';
export { startDns, type DnsServer } from './dns-server.js';
export { afterTest, temporaryFolder, until } from './fixtures.js';
export { makeJob, TestJob, type JobSpec } from './job.js';
export { links, startSite, type Reply, type SeenRequest, type Site } from './site.js';
export { readWarc, type WarcRecord } from './warc.js';
