export { compareCrawls } from './compare-crawls.js';
export type { Comparison, DifferingUrl } from './comparison.js';
export { htmlReport } from './html-report.js';
export { textReport } from './text-report.js';
