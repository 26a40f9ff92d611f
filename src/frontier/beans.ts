import { DiskFrontier } from './disk-frontier.js';
import { DispositionProcessor } from './disposition-processor.js';
import { ForgetfulSeenSet } from './forgetful-seen-set.js';
import { HashCrawlMapper } from './mappers/hash-crawl-mapper.js';
import { LexicalCrawlMapper } from './mappers/lexical-crawl-mapper.js';
import { BaseQueuePrecedence } from './precedence/base-queue-precedence.js';
import { HighestUriQueuePrecedence } from './precedence/highest-uri-queue-precedence.js';
import { SuccessCountsQueuePrecedence } from './precedence/success-counts-queue-precedence.js';
import { ReschedulingProcessor } from './rescheduling-processor.js';
import { BloomFilterSize, FingerprintCacheSize, FingerprintSetSize } from './seen-set-parts.js';
import { SeenSet } from './seen-set.js';

export const frontierBeans = [
  BaseQueuePrecedence,
  DiskFrontier,
  DispositionProcessor,
  ForgetfulSeenSet,
  HighestUriQueuePrecedence,
  ReschedulingProcessor,
  SeenSet,
  SuccessCountsQueuePrecedence,
  HashCrawlMapper,
  LexicalCrawlMapper,
  BloomFilterSize,
  FingerprintCacheSize,
  FingerprintSetSize,
];
