/** A file of an earlier crawl, or a list, that cannot be used. */
export class SourceError extends Error {
  override readonly name = 'SourceError';
}
