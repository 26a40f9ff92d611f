import type { DefaultTreeAdapterTypes } from 'parse5';
import { parse5 } from '../../libraries/index.js';
import { TreeNode } from './tree-node.js';

/** Browsers too put whatever lies deeper beside its parent. */
const DEEPEST = 512;

/** The tree that a browser builds before any script runs, with lower-case names and no namespace. */
export function parseHtml(text: string): TreeNode {
  const document = TreeNode.document();
  const open: { parent: TreeNode; children: Iterator<DefaultTreeAdapterTypes.ChildNode, undefined> }[] = [
    { parent: document, children: parse5().parse(text).childNodes.values() },
  ];
  for (let top; (top = open.at(-1));) {
    const node = top.children.next().value;
    if (node === undefined) open.pop();
    else if ('value' in node) top.parent.addText(node.value);
    else if ('data' in node) top.parent.addComment(node.data);
    else if ('tagName' in node) {
      const element = top.parent.addElement(
        node.tagName,
        node.attrs.map(({ name, value }) => [name, value] as const),
      );
      open.push({ parent: open.length < DEEPEST ? element : top.parent, children: node.childNodes.values() });
    }
  }
  return document;
}
