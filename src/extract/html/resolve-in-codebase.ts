import { Uri } from '../../uri/index.js';

/** @throws UriError */
export function resolveInCodebase(codebase: Uri, resource: string): string {
  return Uri.resolve(codebase, resource).href;
}
