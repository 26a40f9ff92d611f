import { STANDARD_BUILDERS } from './builders/standard-builders.js';
import { UuidGenerator } from './uuid-generator.js';
import { WarcWriterChainProcessor } from './warc-writer-chain-processor.js';
import { WarcWriterProcessor } from './warc-writer-processor.js';

export const writeBeans = [...STANDARD_BUILDERS, UuidGenerator, WarcWriterChainProcessor, WarcWriterProcessor];
