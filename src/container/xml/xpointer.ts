import { ValueError } from '../problem.js';
import { attributeOf, type XmlElement } from './parse-xml.js';

const STEP = /(\/\/?)(?:[\w.-]+:)?([\w.-]+|\*)((?:\[(?:\d+|@[\w:.-]+(?:\s*=\s*(?:'[^']*'|"[^"]*"))?)\])*)/y;
const PREDICATE = /\[(?:(\d+)|@([\w:.-]+)(?:\s*=\s*(?:'([^']*)'|"([^"]*)"))?)\]/g;

/** The elements that a pointer selects: an id, `element(id/1/2)`, or `xpointer()` with a path of names and simple predicates. */
export function selectByPointer(root: XmlElement, pointer: string): XmlElement[] {
  const path = pathOf(pointer.trim().replace(/^(?:xmlns\([^)]*\)\s*)+/, ''));
  const document: XmlElement = { ...root, children: [root] };
  let selected = [document];
  for (let at = 0; at < path.length; at = STEP.lastIndex) {
    STEP.lastIndex = at;
    const step = STEP.exec(path);
    if (!step) {
      const remedy = "Use an id, element(/1/2), or a path such as xpointer(//sheets/bean[@id='slow']).";
      throw new ValueError(`the xpointer "${pointer}" is not supported`, remedy);
    }
    const parents = step[1] === '/' ? selected : [...withDescendants(selected)];
    selected = parents.flatMap((parent) => childrenMatching(parent, step[2]!, step[3]!));
  }
  const chosen = new Set(selected);
  return [...withDescendants([root])].filter((element) => chosen.has(element));
}

function pathOf(pointer: string): string {
  const [, scheme, body] = /^(element|xpointer)\((.*)\)$/s.exec(pointer) ?? [];
  if (scheme === 'xpointer') return body!.trim().replace(/^id\(('[^']*'|"[^"]*")\)/, '//*[@id=$1]');
  const [id, ...positions] = (body ?? pointer).split('/');
  return (id ? `//*[@id='${id}']` : '') + positions.map((position) => `/*[${position}]`).join('');
}

function childrenMatching(parent: XmlElement, name: string, predicates: string): XmlElement[] {
  let found = parent.children.filter((child) => name === '*' || child.local === name);
  for (const [, position, attribute, single, double] of predicates.matchAll(PREDICATE)) {
    found = found.filter((child, index) => {
      if (position !== undefined) return index + 1 === Number(position);
      const value = attributeOf(child, attribute!);
      return value !== undefined && value === (single ?? double ?? value);
    });
  }
  return found;
}

function withDescendants(elements: readonly XmlElement[], found = new Set<XmlElement>()): Set<XmlElement> {
  for (const element of elements) if (!found.has(element)) withDescendants(element.children, found.add(element));
  return found;
}
