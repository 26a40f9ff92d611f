import { ConfigError } from '../../container/index.js';
import { saxes } from '../../libraries/index.js';
import { TreeNode } from './tree-node.js';

const DEEPEST = 1000;

interface Reading {
  entities?: Record<string, string>;
  keepsComments?: boolean;
}

/** Gives the root element. Names keep their prefixes. Throws a `ConfigError` unless the text is well formed. */
export function parseXmlTree(
  text: string,
  file: string,
  { entities = {}, keepsComments = false }: Reading = {},
): TreeNode {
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
  parser.on('closetag', () => void ([open, depth] = [open.parentNode!, depth - 1]));
  parser.on('text', (part) => open.addText(part));
  parser.on('cdata', (part) => open.addText(part));
  if (keepsComments) parser.on('comment', (part) => open.addComment(part));
  parser.on('error', (error) => fail(error.message.replace(/^\d+:\d+: |\.$/g, '')));
  parser.write(text).close();
  return document.elements()[0]!;
}
