import { invoke } from '../java/members.js';
import { display, type Value } from '../java/values.js';
import type { Expression, Node } from './syntax.js';

const TAKES_NULL_AS_EMPTY = /^(collect|find|findAll|any|every)$/;

/** A method's call, with what each language adds to Java's. */
export function callMember(node: Node<'call'>, target: Value, args: Value[], isGroovy: boolean): Value {
  const { name } = node;
  if (name === 'remove' && Array.isArray(target) && isWrittenAsObject(node.args[0], isGroovy))
    return invoke(target, 'removeElement', args);
  if (!isGroovy) {
    if (name === 'toString' && args.length === 0 && target !== null) return display(target, false);
    return invoke(target, name, /^print(ln)?$/.test(name) ? args.map((arg) => display(arg, false)) : args);
  }
  if (target !== null) return invoke(target, name, args);
  if (name === 'toString') return 'null';
  if (name === 'equals') return args[0] === null;
  if (name === 'each' || name === 'eachWithIndex') return null;
  return invoke(TAKES_NULL_AS_EMPTY.test(name) ? [] : null, name, args);
}

/** Then a number is an item of the list, not a place in it. */
function isWrittenAsObject(given: Expression | undefined, isGroovy: boolean): boolean {
  if (given?.kind === 'cast' || given?.kind === 'convert')
    return given.type === 'Object' || (!isGroovy && given.type === 'Integer');
  return !isGroovy && (given?.kind === 'new' || (given?.kind === 'call' && given.name === 'valueOf'));
}
