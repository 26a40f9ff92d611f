import type { XMLBuilder } from 'xmlbuilder2/lib/interfaces.js';
import { NOT_IN_XML } from '../../java/index.js';
import { xmlBuilder } from '../../libraries/index.js';
import type { FilledBucket } from '../rules/theme-rules.js';
import { NodeType, type TreeNode } from '../tree/tree-node.js';

/** All that one result file says. */
export interface Result {
  clueId: number;
  fullpath: string;
  realpath: string;
  theme: string;
  /** Nearest first. */
  precedence: readonly string[];
  middle: string;
  createdAt: Date;
  buckets: readonly FilledBucket[];
}

/** The library leaves whatever looks like an entity alone, and a reader would turn a bare CR into a line feed. */
const escaped = (text: string): string =>
  text.replace(NOT_IN_XML, '\ufffd').replaceAll('&', '&amp;').replaceAll('\r', '&#13;');

export function bucketXml(name: string, content: readonly TreeNode[], attributes: readonly TreeNode[] = []): string {
  const bucket = xmlBuilder().fragment().ele(name);
  fill(bucket, content, attributes);
  return bucket.toString();
}

/** Indents only between items and fields, since white space in a value counts. */
function fill(
  element: XMLBuilder,
  content: readonly TreeNode[],
  attributes: readonly TreeNode[],
  indent = '\n  ',
): void {
  for (const { name, value } of attributes) element.att(name, escaped(value));
  const isList = content.length > 0 && content.every((node) => node.isElement) && isStructure(content[0]!);
  for (const node of content) {
    if (isList) element.txt(`${indent}  `);
    if (node.isElement) fill(element.ele(node.nodeName), node.childNodes, node.attributes, `${indent}  `);
    else if (node.nodeType === NodeType.Text) element.txt(escaped(node.nodeValue));
  }
  if (isList) element.txt(indent);
}

const isStructure = (node: TreeNode): boolean => node.nodeName === 'item' || node.parentNode?.nodeName === 'item';

export function resultXml(result: Result): string {
  const root = xmlBuilder().create({ version: '1.0', encoding: 'UTF-8' }).ele('extraction');
  const add = (parent: XMLBuilder, depth: number, name: string) => parent.txt(`\n${'  '.repeat(depth)}`).ele(name);
  const addUrl = (parent: XMLBuilder, depth: number, name: string, url: string) =>
    add(parent, depth, name).dat(url.replace(NOT_IN_XML, '%EF%BF%BD').replaceAll(']]>', ']]%3E'));
  const addText = (name: string, text: string) => add(root, 1, name).txt(escaped(text));

  addText('clueid', String(result.clueId));
  addUrl(root, 1, 'fullpath', result.fullpath);
  addUrl(root, 1, 'realpath', result.realpath);
  addText('theme', result.theme);
  for (const theme of result.precedence) addText('precedence', theme);
  addText('middle', result.middle);
  addText('createdate', createDate(result.createdAt));
  const bases = add(root, 1, 'baseURI');
  for (const { name, uri } of result.buckets) {
    const base = add(bases, 2, 'bucketBaseURI');
    add(base, 3, 'bucketName').txt(name);
    addUrl(base, 3, 'uri', uri);
    base.txt('\n    ');
  }
  if (result.buckets.length > 0) bases.txt('\n  ');
  // The buckets were serialized where their pages were read, which keeps that work off the main thread.
  const head = root.end().replace('?><', '?>\n<').slice(0, -'</extraction>'.length);
  return `${head}${result.buckets.map(({ xml }) => `\n  ${xml}`).join('')}\n</extraction>\n`;
}

function createDate(date: Date): string {
  return `${date.getFullYear()}-${date.getMonth() + 1}-${date.getDate()} ${date.toTimeString().slice(0, 8)}`;
}
