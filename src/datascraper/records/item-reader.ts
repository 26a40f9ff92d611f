import { HEAD_ELEMENTS } from '../rules/names.js';
import { xmlTreeParser, type XmlTreeParser } from '../tree/parse-xml-tree.js';
import type { TreeNode } from '../tree/tree-node.js';

export type BucketItem = [bucket: string, item: TreeNode];

const [BUCKET_DEPTH, ITEM_DEPTH] = [2, 3];

/** Hands out the items of a result file as they end, and keeps only its head. Throws a `ConfigError`. */
export class ItemReader {
  readonly #parser: XmlTreeParser;
  readonly #items: BucketItem[] = [];
  #lastList: TreeNode | undefined;

  constructor(path: string) {
    this.#parser = xmlTreeParser(path, { closed: (element, depth) => this.#take(element, depth) });
  }

  /** Gives the items that end in this piece. */
  read(piece: string): BucketItem[] {
    this.#parser.write(piece);
    return this.#items.splice(0);
  }

  /** Gives the root without its buckets. */
  close(): TreeNode {
    return this.#parser.close();
  }

  #take(element: TreeNode, depth: number): void {
    const parent = element.parentNode!;
    if (depth === ITEM_DEPTH && element.nodeName === 'item' && isBucket(parent)) {
      this.#items.push([parent.nodeName, element]);
      this.#lastList = parent;
      parent.dropLastChild();
    } else if (depth === BUCKET_DEPTH && isBucket(element)) {
      if (element !== this.#lastList) for (const item of itemsIn(element)) this.#items.push([element.nodeName, item]);
      parent.dropLastChild();
    }
  }
}

const isBucket = ({ nodeName }: TreeNode): boolean => !HEAD_ELEMENTS.includes(nodeName);

/** An element that holds fields or text directly is one item. */
export function itemsIn(list: TreeNode): TreeNode[] {
  const items = list.elements('item');
  const isEmpty = list.elements().length === 0 && list.text.trim() === '';
  return items.length > 0 || isEmpty ? items : [list];
}
