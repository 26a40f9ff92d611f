import { ScriptError } from '../script-error.js';
import { facade, simpleName, type Value } from './values.js';

const CHECKED = /^(Exception|IOException|FileNotFoundException|URIException)$/;
const PARENTS: Record<string, string> = {
  FileNotFoundException: 'IOException',
  URIException: 'IOException',
  NumberFormatException: 'IllegalArgumentException',
  PatternSyntaxException: 'IllegalArgumentException',
  StringIndexOutOfBoundsException: 'IndexOutOfBoundsException',
};

export const exceptionObject = facade<ScriptError>('java.lang.Exception', {
  getMessage: ({ reason }) => reason,
  toString: ({ name, reason }: ScriptError) => `${name}: ${reason}`,
  printStackTrace: ({ name, message }) => void process.stderr.write(`${name}: ${message}\n`),
});

export const errorOf = (thrown: Value): ScriptError => exceptionObject.from(thrown);

/** A `catch` without a type takes any exception. */
export function isCaughtBy(error: ScriptError, types: readonly string[]): boolean {
  if (error.isOutsideSubset) return false;
  const own = simpleName(error.name);
  const family = [own, PARENTS[own], 'Throwable', 'Exception', 'def', CHECKED.test(own) ? own : 'RuntimeException'];
  return types.length === 0 || types.some((type) => family.includes(simpleName(type)));
}
