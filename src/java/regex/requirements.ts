import { fold } from './case-folding.js';
import type { CharSet } from './char-set.js';
import type { Node } from './syntax-tree.js';

/** Pieces of ASCII in lower case. A text meets the requirement if it holds one of them, in any case. */
export type Requirement = readonly string[];

/** What every text that the pattern matches must meet, the most telling first. */
export function requirementsOf(node: Node): Requirement[] {
  const requirements: Requirement[] = [];
  let run = '';
  const endRun = () => {
    if (run !== '') requirements.push([run]);
    run = '';
  };
  for (const step of stepsOf(node)) {
    const character = step.kind === 'set' ? onlyCharacterOf(step.set) : undefined;
    if (character !== undefined) {
      run += character;
      continue;
    }
    endRun();
    for (const inner of requirementsWithin(step)) requirements.push(inner);
  }
  endRun();
  return requirements.sort((a, b) => shortestOf(b) - shortestOf(a));
}

function stepsOf(node: Node): Node[] {
  if (node.kind === 'sequence') return node.items.flatMap(stepsOf);
  return node.kind === 'capture' || node.kind === 'atomic' ? stepsOf(node.body) : [node];
}

function requirementsWithin(step: Node): Requirement[] {
  if (step.kind === 'repeat') return step.min > 0 ? requirementsOf(step.body) : [];
  if (step.kind === 'look') return step.negated ? [] : requirementsOf(step.body);
  if (step.kind !== 'choice') return [];
  const ofEach = step.items.map((item) => requirementsOf(item)[0]);
  return ofEach.every((requirement) => requirement !== undefined) ? [ofEach.flat()] : [];
}

/** The ASCII character, if the set has no other in any case. */
function onlyCharacterOf({ ranges }: CharSet): string | undefined {
  const only = fold(ranges[0]?.[0] ?? 0x80, 'ascii');
  const isOnly = only < 0x80 && ranges.every(([first, last]) => first === last && fold(first, 'ascii') === only);
  return isOnly ? String.fromCharCode(only) : undefined;
}

const shortestOf = (pieces: Requirement): number =>
  pieces.reduce((least, { length }) => Math.min(least, length), Infinity);
