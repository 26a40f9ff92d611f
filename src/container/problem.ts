/** A place in a config. Line 0 stands for the file as a whole. */
export interface Origin {
  readonly file: string;
  readonly line: number;
}

export interface Problem extends Origin {
  readonly bean?: string;
  readonly message: string;
  readonly remedy?: string;
  /** The class at issue, if Heritrix does not have it. */
  readonly className?: string;
  /**
   * On notes only. `warning` deserves a look, and `launch` would stop a launch. `ignored` is a setting that has no
   * meaning here, and `older` a name of an older release.
   */
  readonly kind?: 'warning' | 'launch' | 'ignored' | 'older' | 'info';
}

/** `file:line: bean: message`, with the remedy on a line below. Files inside `relativeTo` are named from there. */
export function formatProblem(problem: Problem, relativeTo?: string): string {
  const inside = relativeTo !== undefined && problem.file.startsWith(`${relativeTo}/`);
  const file = inside ? problem.file.slice(relativeTo.length + 1) : problem.file;
  const place = problem.line > 0 ? `${file}:${problem.line}` : file;
  const head = [place, problem.bean, problem.message].filter(Boolean).join(': ');
  return problem.remedy ? `${head}\n    ${problem.remedy}` : head;
}

/** Everything that is wrong with a config or with a file that it names. */
export class ConfigError extends Error {
  override readonly name = 'ConfigError';
  readonly code = 'ERR_CONFIG';

  constructor(
    readonly problems: readonly Problem[],
    /** What else was found in the config. */
    readonly notes: readonly Problem[] = [],
  ) {
    super(problems.map((problem) => formatProblem(problem)).join('\n'));
  }
}

/** One fault, thrown by code that does not know where in the config it stands. */
export class ValueError extends Error {
  override readonly name = 'ValueError';
  readonly code = 'ERR_CONFIG_VALUE';

  constructor(
    message: string,
    readonly remedy?: string,
  ) {
    super(message);
  }
}

export class UnknownClassError extends ValueError {
  constructor(
    readonly className: string,
    remedy: string,
  ) {
    super(`unknown class ${className}`, remedy);
  }
}

/** Places a thrown fault in the config. */
export function problemOf(error: unknown, origin: Origin, bean?: string, subject?: string): Problem {
  const cause = error instanceof Error ? error.message : String(error);
  const message = subject === undefined ? cause : `${subject}: ${cause}`;
  return {
    file: origin.file,
    line: origin.line,
    bean,
    message,
    remedy: error instanceof ValueError ? error.remedy : undefined,
    ...(error instanceof UnknownClassError && { className: error.className }),
  };
}

/** Without repeats, by file in the order of `files`, then by line. */
export function inOrder(problems: readonly Problem[], files: readonly string[]): Problem[] {
  const rank = ({ file }: Problem) => (files.includes(file) ? files.indexOf(file) : files.length);
  const distinct = new Map(problems.map((problem) => [`${problem.file}:${problem.line}:${problem.message}`, problem]));
  return [...distinct.values()].sort((a, b) => rank(a) - rank(b) || a.line - b.line);
}
