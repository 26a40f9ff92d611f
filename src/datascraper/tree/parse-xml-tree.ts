import { ConfigError } from '../../container/index.js';
import { saxes } from '../../libraries/index.js';
import { TreeNode } from './tree-node.js';

const DEEPEST = 1000;

interface Reading {
  entities?: Record<string, string>;
  keepsComments?: boolean;
  /** Hears of each element when it is whole. The root's depth is 1. */
  closed?: (element: TreeNode, depth: number) => void;
}

export interface XmlTreeParser {
  write(text: string): void;
  /** Gives the root element. */
  close(): TreeNode;
}

/** Gives the root element. Names keep their prefixes. Throws a `ConfigError` unless the text is well formed. */
export function parseXmlTree(text: string, file: string, reading?: Reading): TreeNode {
  const parser = xmlTreeParser(file, reading);
  parser.write(text);
  return parser.close();
}

/** The same for a text that comes in pieces. */
export function xmlTreeParser(
  file: string,
  { entities = {}, keepsComments = false, closed }: Reading = {},
): XmlTreeParser {
  const parser = new (saxes().SaxesParser)();
  Object.assign(parser.ENTITIES, entities);
  const fail = (cause: string): never => {
    throw new ConfigError([{ file, line: parser.line, message: `the XML is not well formed: ${cause}` }]);
  };
  const document = TreeNode.document();
  let [open, depth, line] = [document, 0, 1];
  // A name that ends its line is reported from the next one.
  parser.on('opentagstart', () => void (line = parser.line - (parser.column === 0 ? 1 : 0)));
  parser.on('opentag', ({ name, attributes }) => {
    if (++depth > DEEPEST) fail(`elements are nested more than ${DEEPEST} deep`);
    open = open.addElement(name, Object.entries(attributes));
    open.line = line;
  });
  parser.on('closetag', () => {
    closed?.(open, depth);
    [open, depth] = [open.parentNode!, depth - 1];
  });
  // White space around the root is no node.
  parser.on('text', (part) => void (depth > 0 && open.addText(part)));
  parser.on('cdata', (part) => open.addText(part));
  if (keepsComments) parser.on('comment', (part) => open.addComment(part));
  parser.on('error', (error) => fail(error.message.replace(/^\d+:\d+: |\.$/g, '')));
  return {
    write: (text) => void parser.write(text),
    close() {
      parser.close();
      return document.elements()[0]!;
    },
  };
}
