import { markerRemedy } from '../marker-remedy.js';
import type { BeanDefinition, ConfigModel, ValueNode } from '../model.js';
import type { Problem } from '../problem.js';
import { fileLineOf } from '../xml/text-lines.js';

/** Properties whose values have variables of their own. */
const HAS_VARIABLES = /(?:template|suffix|format|expression|script(?:source|text)?)(?:\.value)?$/i;

/** Warns of each marker that is left in a value. As text, most would load, and reach requests and file names. */
export function markerNotes({ beans }: ConfigModel): Problem[] {
  const notes: Problem[] = [];
  const visitBean = ({ args, properties }: BeanDefinition, bean: string): void => {
    for (const { name = 'argument', value } of [...args, ...properties]) visit(value, name, bean);
  };
  const visit = (node: ValueNode, name: string, bean: string): void => {
    if (HAS_VARIABLES.test(name)) return;
    if (node.kind === 'bean') visitBean(node.definition, bean);
    else if (node.kind === 'list' || node.kind === 'set') for (const item of node.items) visit(item, name, bean);
    else if (node.kind === 'map') for (const [key, value] of node.entries) visit(value, key, bean);
    else if (node.kind === 'text' && markerRemedy(node.text, 'evident')) {
      node.text.split('\n').forEach((text, index) => {
        const remedy = text.trimStart().startsWith('#') ? undefined : markerRemedy(text, 'evident');
        const place = { file: node.origin.file, line: fileLineOf(node, index) };
        if (remedy) notes.push({ ...place, bean, message: `${name} is taken literally`, remedy, kind: 'warning' });
      });
    }
  };
  for (const [name, definition] of beans) visitBean(definition, name.replace(/^.*\.|#\d+$/g, ''));
  return notes;
}
