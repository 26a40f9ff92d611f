import type { WarcRecord } from '../warc/index.js';
import type { CrawlUri } from './crawl-uri.js';

/** A bean of another stage that a job may name among a WARC writer's record builders. */
export interface RecordSource {
  readonly recordBuilder: {
    appliesTo(uri: CrawlUri): boolean;
    build(uri: CrawlUri, concurrentTo: string | undefined): WarcRecord;
  };
}

export function isRecordSource(bean: unknown): bean is RecordSource {
  return typeof bean === 'object' && bean !== null && 'recordBuilder' in bean;
}
