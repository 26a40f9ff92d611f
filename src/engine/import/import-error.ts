/** A source that cannot be imported. The job is as it was. */
export class ImportError extends Error {
  override readonly name = 'ImportError';
}
