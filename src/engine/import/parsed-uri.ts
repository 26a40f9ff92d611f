import { Uri, UriError } from '../../uri/index.js';

/** Nothing for an unusable address, which a referrer or a WARC's outlink may be. */
export function parsedUri(address: string): Uri | undefined {
  try {
    return Uri.parse(address);
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}
