export { findCrawlFiles, type CrawlFiles } from './crawl-files.js';
export { logEntries, parseLogLine, type LogEntry } from './log-entry.js';
export { SourceError } from './source-error.js';
export { oldestFirst, sourceKindOf, type SourceKind } from './source-kind.js';
export { encodingOf, TextFile } from './text-file.js';
export { readVisitMetadata, type VisitMetadata } from './visit-metadata.js';
export { eachWholeRecord } from './whole-records.js';
export { withScratchFolder } from './with-scratch-folder.js';
