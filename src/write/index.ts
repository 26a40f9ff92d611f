export { writeBeans } from './beans.js';
export { RecordBuilder } from './builders/record-builder.js';
export { WarcWriter } from './warc-writer.js';
export { WarcWriterProcessor } from './warc-writer-processor.js';
export { isFileError } from './output-folder.js';
export { CaptureIndex } from './capture-index.js';
