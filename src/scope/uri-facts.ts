import type { Sheet } from '../container/index.js';
import type { Uri } from '../uri/index.js';

/**
 * What has been worked out about an address. Most links of a site repeat, and a repeat gets the same `Uri`, so these
 * answers are computed once. An answer that depends on settings is kept beside them.
 */
export class UriFacts {
  slashes = -1;
  repetitionLimit = -1;
  repeatsTooOften = false;

  /** One bit for each prefix set, valid until any of the sets changes. */
  prefixEpoch = -1;
  prefixSetsAsked = 0;
  prefixSetsMatched = 0;

  canonicalRules: object | undefined = undefined;
  canonicalRulesEnabled = 0;
  canonical = '';

  surtQueueKey: string | undefined = undefined;
  assignmentLevel: string | undefined = undefined;

  sheetIndex: object | undefined = undefined;
  sheets: readonly Sheet[] | undefined = undefined;
}

export function factsOf(uri: Uri): UriFacts {
  return (uri.memo ??= new UriFacts()) as UriFacts;
}
