export { readWarc, type StoredRecord } from './read-warc.js';
export { RecordEncoder } from './record-encoder.js';
export { recordHead } from './record-head.js';
export { WarcError } from './warc-error.js';
export { warcField } from './warc-field.js';
export {
  blockLength,
  type Header,
  newRecordId,
  type RecordType,
  type StreamedBlock,
  type WarcRecord,
} from './warc-record.js';
export { asWarc11 } from './as-warc-11.js';
export { cdxjLine, type IndexedCapture } from './cdxj-line.js';
export { indexKeyOf } from './index-key.js';
export { postedQueryOf, type PostedQuery } from './posted-query.js';
export { gzipPieces } from './gzip-pieces.js';
