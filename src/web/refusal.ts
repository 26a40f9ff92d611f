/** What is known of an error that was thrown in a job's process. */
export interface Origin {
  name: string;
  code?: string | undefined;
}

/** A request that cannot be carried out, with the HTTP status that says why. */
export class Refusal extends Error {
  override readonly name = 'Refusal';

  constructor(
    readonly statusCode: number,
    message: string,
    readonly origin?: Origin,
  ) {
    super(message);
  }
}

export function originOf(error: unknown): Origin {
  const { name, code, origin } = error as Origin & Partial<Refusal>;
  return origin ?? { name, code };
}

const BAD_INPUT = new Set(['ValueError', 'ConfigError', 'JavaPatternError', 'UriError', 'ScriptError']);

export function statusCodeOf(error: unknown): number {
  const { name = '', statusCode } = error as Partial<Refusal>;
  return statusCode ?? (BAD_INPUT.has(name) ? 400 : 500);
}
