import type { CrawlUri } from '../../crawl/index.js';
import { HttpError } from '../../http/index.js';

/** Notes a failure of the network or the server. Any other error is thrown on. */
export function failFetch(uri: CrawlUri, status: number, error: unknown): void {
  if (!(error instanceof HttpError)) throw error;
  uri.status = status;
  uri.visit.addNonFatalFailure({ name: error.name, message: error.message });
}
