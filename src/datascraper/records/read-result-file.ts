import { readFileSync } from 'node:fs';
import { decodeXml } from '../../container/index.js';
import type { TreeNode } from '../tree/tree-node.js';
import { ItemReader, itemsIn, type BucketItem } from './item-reader.js';
import type { LinkPolicy } from './link-policy.js';
import { repairedPieces } from './repaired-pieces.js';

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

/**
 * Nothing for an XML file of another kind. Throws a `ConfigError` with the line for one that is past repair, before it
 * gives any record. The records are made one by one, since all together take many times the memory of their text.
 */
export function readResultFile(path: string, links: LinkPolicy): Iterable<ScrapedRecord> | undefined {
  const text = decodeXml(readFileSync(path), path, []);
  if (text.trim() !== '' && !/<extraction[\s>]/.test(text)) return undefined;
  const pieces = repairedPieces(text);
  // A fault, or a part of the head, may come last. So a file of several pieces is parsed twice.
  const reader = new ItemReader(path);
  let lastItems: BucketItem[] = [];
  for (const piece of pieces) lastItems = reader.read(piece);
  return recordsOf(reader.close(), pieces.length === 1 ? lastItems : allItemsIn(pieces, path), links);
}

function* allItemsIn(pieces: readonly string[], path: string): Iterable<BucketItem> {
  const reader = new ItemReader(path);
  for (const piece of pieces) yield* reader.read(piece);
}

function* recordsOf(root: TreeNode, items: Iterable<BucketItem>, links: LinkPolicy): Iterable<ScrapedRecord> {
  const head = (name: string, parent = root): string => parent.elements(name)[0]?.text.trim() ?? '';
  const bases = new Map<string, string>();
  for (const base of root.elements('baseURI').flatMap((list) => list.elements('bucketBaseURI')))
    if (!bases.has(head('bucketName', base))) bases.set(head('bucketName', base), head('uri', base));
  const [theme, fullpath, realpath] = [head('theme'), head('fullpath'), head('realpath')];
  const clueid = /^\d+$/.test(head('clueid')) ? Number(head('clueid')) : null;
  for (const [bucket, item] of items) {
    const base = bases.get(bucket) || realpath || fullpath;
    yield { theme, bucket, clueid, fullpath, item: itemOf(item, (field, value) => links(field, value, base)) };
  }
}

const isNested = (child: TreeNode): boolean => child.nodeName === 'item' && child.elements().length > 0;

function itemOf(element: TreeNode, resolve: (field: string, value: string) => string): Item {
  const fields = new Map<string, Item[string]>();
  const repeats = new Map<string, number>();
  if (element.nodeName === 'item')
    for (const { name, value } of element.attributes)
      if (!/^xmlns(:|$)/.test(name)) fields.set(`@${name}`, resolve(name, value));
  if (element.elements().length === 0) fields.set('text', resolve('text', element.text));
  for (const field of element.elements().filter((child) => !isNested(child))) {
    const repeat = (repeats.get(field.nodeName) ?? 0) + 1;
    repeats.set(field.nodeName, repeat);
    const name = repeat === 1 ? field.nodeName : `${field.nodeName} ${repeat}`;
    const isGroup = field.elements('item').length > 0 || (field.elements().length > 0 && field.ownText.trim() === '');
    fields.set(
      name,
      isGroup ? itemsIn(field).map((item) => itemOf(item, resolve)) : resolve(field.nodeName, field.text),
    );
    for (const attribute of field.attributes)
      fields.set(`${name}@${attribute.name}`, resolve(attribute.name, attribute.value));
  }
  const nested = element.elements().filter(isNested);
  if (nested.length > 0)
    fields.set(
      'item',
      nested.map((item) => itemOf(item, resolve)),
    );
  return Object.fromEntries(fields);
}
