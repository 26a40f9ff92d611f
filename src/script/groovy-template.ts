import { string, ValueError, type ValueType } from '../container/index.js';
import type { TextTemplate } from '../crawl/index.js';
import { display } from './java/values.js';
import { standardOutput } from './java/writers.js';
import { Interpreter } from './language/interpreter.js';
import { linkProgram, type LinkOptions } from './language/link-program.js';
import { parseTemplate } from './language/parser.js';
import type { Program } from './language/syntax.js';
import { ScriptError } from './script-error.js';

/** Text with Groovy's `$name` and `${…}`. */
export class GroovyTemplate implements TextTemplate {
  readonly #program: Program;

  /** @throws ValueError */
  constructor(text: string, options: LinkOptions = { hasFreeNames: true }) {
    try {
      this.#program = parseTemplate(text);
      linkProgram(this.#program, options);
    } catch (error) {
      throw new ValueError(ScriptError.from(error).message);
    }
  }

  fill(values: ReadonlyMap<string, unknown>): string {
    return display(
      new Interpreter(this.#program, { variable: (name) => values.get(name), console: standardOutput }).run(),
    );
  }
}

export const groovyTemplate: ValueType<TextTemplate> = {
  name: string.name,
  convert: (raw) => new GroovyTemplate(string.convert(raw)),
};
