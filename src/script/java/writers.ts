import { format } from './strings.js';
import { anyArguments, display, facade, type FacadeClass } from './values.js';

export type Write = (text: string) => void;

/** Nothing is buffered, so there is nothing to flush or close. */
export const printWriter: FacadeClass<Write> = facade('java.io.PrintWriter', {
  'print write append leftShift'(write, value) {
    write(display(value));
    return printWriter(write);
  },
  println: (write, value) => write(`${value === undefined ? '' : display(value)}\n`),
  'printf format': anyArguments((write, template, ...args) => write(format(template, args))),
  newLine: (write) => write('\n'),
  'flush close': () => {},
});

export const standardOutput = printWriter((text) => void process.stdout.write(text));
export const standardError = printWriter((text) => void process.stderr.write(text));
