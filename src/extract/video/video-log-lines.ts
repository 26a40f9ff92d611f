import type { CrawlUri } from '../../crawl/index.js';
import { timestamp17 } from '../../java/index.js';

/** The digest, time and address of a capture, as three columns. */
export function captureColumns({ uri, visit }: CrawlUri): string {
  return `${visit.digest ?? 'null'} ${timestamp17(visit.fetchBegan)} ${uri.href}`;
}

export function pageLine(page: CrawlUri, annotation: string): string {
  return `- - - - - - ${annotation} ${captureColumns(page)} ${page.sourceTag ?? '-'}`;
}

/** `page` is the capture of the page that shows the video. */
export function videoLine(video: CrawlUri, annotation: string, page: string): string {
  const { httpMethod, contentLength, contentSize, contentType } = video.visit;
  const size = httpMethod !== undefined ? contentLength : contentSize > 0 ? contentSize : '-';
  const type = /^[^\s;,]+/.exec(contentType)?.[0] ?? 'no-type';
  return `${video.status} ${size} ${type} ${captureColumns(video)} ${annotation} ${page} ${video.sourceTag ?? '-'}`;
}
