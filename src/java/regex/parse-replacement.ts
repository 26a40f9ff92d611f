import { JavaPatternError } from './java-pattern-error.js';
import type { SyntaxTree } from './syntax-tree.js';

/** Splits a Java replacement string into literal text and group numbers. */
export function parseReplacement(replacement: string, { groupCount, groupNames }: SyntaxTree): (string | number)[] {
  const tokens = replacement.matchAll(/([^\\$]+)|\\(.)|\$(\d+)|\$\{(\w+)\}|./gs);
  return [...tokens].flatMap(({ 0: token, 1: plain, 2: escaped, 3: digits, 4: name, index }) => {
    const fail = (cause: string): never => {
      throw new JavaPatternError(replacement, index, cause);
    };
    if (name !== undefined) return groupNames.get(name) ?? fail(`No group is named {${name}}`);
    if (digits === undefined)
      return plain ?? escaped ?? fail(`Write a literal ${token} in a replacement as \\${token}`);
    // A digit belongs to the number only while that names a group.
    let length = 1;
    while (length < digits.length && Number(digits.slice(0, length + 1)) <= groupCount) length++;
    const group = Number(digits.slice(0, length));
    return group <= groupCount ? [group, digits.slice(length)] : fail(`No group ${group}`);
  });
}
