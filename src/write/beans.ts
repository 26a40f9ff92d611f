import { ArcWriterProcessor } from './arc/arc-writer-processor.js';
import { STANDARD_BUILDERS } from './builders/standard-builders.js';
import { Kw3WriterProcessor } from './kw3/kw3-writer-processor.js';
import { MirrorWriterProcessor } from './mirror/mirror-writer-processor.js';
import { UuidGenerator } from './uuid-generator.js';
import { WarcLimitEnforcer } from './warc-limit-enforcer.js';
import { WarcWriterChainProcessor } from './warc-writer-chain-processor.js';
import { WarcWriterProcessor } from './warc-writer-processor.js';

export const writeBeans = [
  ...STANDARD_BUILDERS,
  ArcWriterProcessor,
  Kw3WriterProcessor,
  MirrorWriterProcessor,
  UuidGenerator,
  WarcWriterChainProcessor,
  WarcWriterProcessor,
  WarcLimitEnforcer,
];
