import type { Script } from './environment.js';
import { JavaScript } from './javascript.js';
import { Interpreter } from './language/interpreter.js';
import { linkProgram, type LinkOptions } from './language/link-program.js';
import { parseScript } from './language/parser.js';
import type { Dialect, Program } from './language/syntax.js';
import { ScriptError, syntaxError } from './script-error.js';

export type Language = Dialect | 'javascript';

/** By the name of an engine in Java, or by a file's extension. */
export function languageNamed(name: string): Language | undefined {
  if (/^groovy$/i.test(name)) return 'groovy';
  if (/^(beanshell|bsh|java)$/i.test(name)) return 'beanshell';
  return /^(js|javascript|ecmascript|nashorn|rhino|graal\.js)$/i.test(name) ? 'javascript' : undefined;
}

export interface CompileOptions {
  /** A function of one parameter that the script must have. */
  readonly entry?: string;
  readonly linking?: (program: Program) => LinkOptions;
}

/** @throws ScriptError */
export function compileScript(source: string, language: Language, { entry, linking }: CompileOptions = {}): Script {
  const missingEntry = (): ScriptError => syntaxError(`the script needs a function ${entry} with one parameter`);
  if (language === 'javascript') {
    if (entry !== undefined && !source.includes(entry)) throw missingEntry();
    return new JavaScript(source);
  }
  try {
    const program = parseScript(source, language);
    linkProgram(program, linking?.(program));
    if (entry !== undefined && program.functions.get(entry)?.parameters.length !== 1) throw missingEntry();
    return { instantiate: (environment) => new Interpreter(program, environment) };
  } catch (error) {
    throw ScriptError.from(error);
  }
}
