import { JAVA_ONLY_PROPERTIES } from '../../java/index.js';
import { visitAllValues, type ConfigModel } from '../model.js';
import type { Problem } from '../problem.js';
import { countBreaks, fileLineOf } from '../xml/text-lines.js';
import { variableOf } from './placeholders.js';

/** A name in quotes, as in an expression, or at the start of a placeholder. */
const NAME = /(?:['"]|\$\{)([a-z]+\.\w+)['":}]/g;

/** An expression or a default would hide that such a property has no value here. Call it before the configurers act. */
export function javaPropertyNotes(model: ConfigModel): Problem[] {
  const notes: Problem[] = [];
  visitAllValues(model, (node) => {
    if (node.kind !== 'text' || !/[#$]\{/.test(node.text)) return;
    for (const { 0: found, 1: name = '', index } of node.text.matchAll(NAME)) {
      if (!JAVA_ONLY_PROPERTIES.includes(name)) continue;
      const value = found.startsWith('$') ? variableOf(model.variables, name) : model.variables.systemProperties[name];
      if (value !== undefined) continue;
      notes.push({
        file: node.origin.file,
        line: fileLineOf(node, countBreaks(node.text, index)),
        message: `Java Heritrix has the system property ${name}, which is not set here`,
        remedy: `Give it with -D${name}=….`,
        kind: 'warning',
      });
    }
  });
  return notes;
}
