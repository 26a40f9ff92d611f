import { UriError } from './uri-error.js';
import { Uri } from './uri.js';

/** Undefined if the text is not a usable absolute URI. */
export function parseQuietly(text: string): Uri | undefined {
  try {
    return Uri.parse(text);
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}
