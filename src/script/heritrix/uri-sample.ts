import { CrawlUri } from '../../crawl/index.js';
import { Uri } from '../../uri/index.js';
import type { JavaObject } from '../java/values.js';
import { UriLoan } from './uri-loan.js';

/** Tells the linker that a variable holds a `CrawlURI`. */
export function uriSample(variable: string): Map<string, JavaObject> {
  return new Map([[variable, new UriLoan(new CrawlUri(Uri.parse('http://example.org/'))).object]]);
}
