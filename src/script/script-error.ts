const OUTSIDE = 'java.lang.UnsupportedOperationException';

/** A fault in a script. `name` is the exception that Java would throw. */
export class ScriptError extends Error {
  readonly code = 'ERR_SCRIPT';

  constructor(
    override readonly name: string,
    readonly reason: string,
    public line?: number,
  ) {
    super(line === undefined ? reason : `line ${line}: ${reason}`);
  }

  /** Something that may work in Heritrix but does not here. A script cannot catch it. */
  get isOutsideSubset(): boolean {
    return this.name === OUTSIDE;
  }

  /** Keeps the first line given, which is the innermost. */
  at(line: number | undefined): this {
    if (this.line !== undefined || line === undefined) return this;
    this.line = line;
    this.message = `line ${line}: ${this.reason}`;
    return this;
  }

  static from(error: unknown): ScriptError {
    if (error instanceof ScriptError) return error;
    const { name, message = String(error), code } = Object(error) as Partial<NodeJS.ErrnoException>;
    if (name === 'JavaPatternError' && /is not supported|sequence \\[XN]/.test(message))
      return new ScriptError(OUTSIDE, message);
    if (name === 'JavaPatternError') return new ScriptError('java.util.regex.PatternSyntaxException', message);
    if (name === 'UriError') return new ScriptError('org.archive.url.URIException', message);
    if (name === 'ConfigError' || name === 'ValueError') return badArgument(message);
    if (message.includes('call stack size'))
      return new ScriptError('java.lang.StackOverflowError', 'too many nested calls');
    if (/^E(NOENT|ISDIR|NOTDIR|ACCES)$/.test(code ?? ''))
      return new ScriptError('java.io.FileNotFoundException', message);
    return new ScriptError(
      /^E[A-Z]+$/.test(code ?? '') ? 'java.io.IOException' : 'java.lang.RuntimeException',
      message,
    );
  }
}

export const outsideSubset = (what: string, line?: number, remedy = 'see docs/scripts.md'): ScriptError =>
  new ScriptError(OUTSIDE, `${what} is not supported in scripts; ${remedy}`, line);

export const syntaxError = (reason: string, line?: number): ScriptError => new ScriptError('SyntaxError', reason, line);

export const badArgument = (reason: string): ScriptError =>
  new ScriptError('java.lang.IllegalArgumentException', reason);

export const nullPointer = (reason: string): ScriptError => new ScriptError('java.lang.NullPointerException', reason);
