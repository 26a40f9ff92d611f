export { recrawlBeans } from './beans.js';
export { ContentDigestHistory, StoredContentDigestHistory } from './content-digest-history.js';
export { ContentDigestHistoryLoader, markIfKnown } from './content-digest-history-loader.js';
export { captureOfRecord } from './captures/capture-of-record.js';
export { CaptureError, type Capture } from './captures/capture.js';
export { CdxReader, isCdxLine } from './captures/cdx-reader.js';
export { HistoryImport, type HistoryCounts } from './captures/history-import.js';
export { HistoryProcessor } from './history-processor.js';
export { parseDigest } from './captures/parse-digest.js';
