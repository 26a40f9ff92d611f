import { readFileSync } from 'node:fs';
import { decodeXml } from '../../container/index.js';
import { escapeXml, NOT_IN_XML } from '../../java/index.js';
import { HEAD_ELEMENTS } from '../rules/names.js';
import { parseXmlTree } from '../tree/parse-xml-tree.js';
import type { TreeNode } from '../tree/tree-node.js';
import type { LinkPolicy } from './link-policy.js';

export interface Item {
  [field: string]: string | Item[];
}

export interface ScrapedRecord {
  theme: string;
  bucket: string;
  clueid: number | null;
  fullpath: string;
  item: Item;
}

/** Markup that is left as it is, or else a character that the vendor's files leave unescaped. */
const MARKUP_OR_STRAY =
  /<!\[CDATA\[[^]*?\]\]>|<!--[^]*?-->|<\?[^<>]*\?>|<\/?[\p{L}_][^\s<>/=&]*(?:\s+[^\s<>=]+\s*=\s*(?:"[^"<]*"|'[^'<]*'))*\s*\/?>|&(?:amp|lt|gt|quot|apos|#\d+|#x[\da-fA-F]+);|[&<>]/gu;

/** Nothing for an XML file of another kind. Throws a `ConfigError` with the line for one that is past repair. */
export function readResultFile(path: string, links: LinkPolicy): ScrapedRecord[] | undefined {
  const text = decodeXml(readFileSync(path), path, []);
  if (text.trim() !== '' && !/<extraction[\s>]/.test(text)) return undefined;
  const root = parseXmlTree(repaired(text), path);
  const head = (name: string, parent = root): string => parent.elements(name)[0]?.text.trim() ?? '';
  const bases = root.elements('baseURI').flatMap((list) => list.elements('bucketBaseURI'));
  const [theme, fullpath] = [head('theme'), head('fullpath')];
  const clueid = /^\d+$/.test(head('clueid')) ? Number(head('clueid')) : null;
  return root
    .elements()
    .filter(({ nodeName }) => !HEAD_ELEMENTS.includes(nodeName))
    .flatMap((element) => {
      const bucket = element.nodeName;
      const own = bases.find((base) => head('bucketName', base) === bucket);
      const base = (own && head('uri', own)) || head('realpath') || fullpath;
      const resolve = (field: string, value: string): string => links(field, value, base);
      return itemsIn(element).map((item) => ({ theme, bucket, clueid, fullpath, item: itemOf(item, resolve) }));
    });
}

function repaired(text: string): string {
  return text.replace(NOT_IN_XML, '\ufffd').replace(MARKUP_OR_STRAY, (found) => {
    if (!found.startsWith('&#')) return found.length === 1 ? escapeXml(found) : found;
    const code = Number(found.slice(2, -1).replace('x', '0x'));
    return code > 0x10ffff || String.fromCodePoint(code).search(NOT_IN_XML) >= 0 ? '\ufffd' : found;
  });
}

/** An element that holds fields or text directly is one item. */
function itemsIn(list: TreeNode): TreeNode[] {
  const items = list.elements('item');
  const isEmpty = list.elements().length === 0 && list.text.trim() === '';
  return items.length > 0 || isEmpty ? items : [list];
}

function itemOf(element: TreeNode, resolve: (field: string, value: string) => string): Item {
  const fields = new Map<string, Item[string]>();
  const nested = element.elements('item').filter((item) => item.elements().length > 0);
  if (element.nodeName === 'item')
    for (const { name, value } of element.attributes)
      if (!/^xmlns(:|$)/.test(name)) fields.set(`@${name}`, resolve(name, value));
  if (element.elements().length === 0) fields.set('text', resolve('text', element.text));
  for (const field of element.elements().filter((child) => !nested.includes(child))) {
    let name = field.nodeName;
    for (let repeat = 2; fields.has(name); repeat++) name = `${field.nodeName} ${repeat}`;
    const isGroup = field.elements('item').length > 0 || (field.elements().length > 0 && field.ownText.trim() === '');
    fields.set(
      name,
      isGroup ? itemsIn(field).map((item) => itemOf(item, resolve)) : resolve(field.nodeName, field.text),
    );
    for (const attribute of field.attributes)
      fields.set(`${name}@${attribute.name}`, resolve(attribute.name, attribute.value));
  }
  if (nested.length > 0)
    fields.set(
      'item',
      nested.map((item) => itemOf(item, resolve)),
    );
  return Object.fromEntries(fields);
}
