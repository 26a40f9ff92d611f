/** A regular expression that Java refuses, or that uses one of the few constructs that are not supported here. */
export class JavaPatternError extends Error {
  override readonly name = 'JavaPatternError';
  readonly code = 'BAD_PATTERN';

  constructor(
    readonly source: string,
    /** The offset in the source at which the fault was noticed. */
    readonly index: number,
    override readonly cause: string,
  ) {
    super(`${cause} near index ${index} of ${source.length > 200 ? `${source.slice(0, 200)}…` : source}`);
  }
}
