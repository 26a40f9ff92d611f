import { format } from './format.js';
import { textOrCharacter } from './strings.js';
import { anyArguments, display, facade, isNumber, spread, type FacadeClass } from './values.js';

export type Write = (text: string) => void;

/** Nothing is buffered, so there is nothing to flush or close. */
export const printWriter: FacadeClass<Write> = facade('java.io.PrintWriter', {
  'print append leftShift'(write, value) {
    write(display(value));
    return printWriter(write);
  },
  write: (write, value) => write(isNumber(value) ? textOrCharacter(value) : display(value)),
  println: (write, value) => write(`${value === undefined ? '' : display(value)}\n`),
  // Groovy's own printf takes a list for the arguments too.
  printf: anyArguments((write, template, ...args) =>
    write(format(template, args.length === 1 && Array.isArray(args[0]) ? args[0] : args)),
  ),
  format: anyArguments((write, template, ...args) => write(format(template, spread(args)))),
  newLine: (write) => write('\n'),
  'flush close': () => {},
});

export const standardOutput = printWriter((text) => void process.stdout.write(text));
export const standardError = printWriter((text) => void process.stderr.write(text));
