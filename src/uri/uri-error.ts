/**
 * Text that Heritrix refuses as a URI. The message is the one that `uri-errors.log` shows.
 * Pages are full of such links, so no stack is captured.
 */
export class UriError extends Error {
  readonly code = 'INVALID_URI';

  constructor(message: string) {
    const limit = Error.stackTraceLimit;
    Error.stackTraceLimit = 0;
    super(message);
    Error.stackTraceLimit = limit;
  }
}

UriError.prototype.name = 'UriError';
