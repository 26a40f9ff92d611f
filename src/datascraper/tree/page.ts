import { ConfigError } from '../../container/index.js';
import { chooseEncoding, decodeAsBrowser, withEncodedQuery } from '../../crawl/index.js';
import { Uri, UriError } from '../../uri/index.js';
import { parseHtml } from './parse-html.js';
import { parseXmlTree } from './parse-xml-tree.js';
import type { TreeNode } from './tree-node.js';

/** With one of these, a browser knows HTML's entities in XML too. */
const XHTML_DOCTYPE = /<!DOCTYPE\s+html\s+PUBLIC\s+["']-\/\/(W3C|WAPFORUM)\/\/DTD XHTML/;

/** A parsed page or frame. */
export class Page {
  readonly root: TreeNode;
  /** After `<base>`. */
  readonly base: Uri;

  constructor(
    html: string,
    address: Uri,
    readonly encoding = 'utf-8',
    isXhtml = false,
  ) {
    this.root = (isXhtml ? parseXhtml(html) : undefined) ?? parseHtml(html);
    this.base = address;
    const base = this.root.find((element) => element.nodeName === 'base' && element.getAttribute('href') !== undefined);
    if (base) this.base = this.resolve(base.getAttribute('href')!) ?? address;
  }

  static decode(content: Buffer, contentType: string, address: Uri, fallbackEncoding: string): Page {
    const encoding = chooseEncoding(content, contentType, fallbackEncoding);
    return new Page(decodeAsBrowser(content, encoding), address, encoding, /^\s*application\/xhtml/i.test(contentType));
  }

  resolve(link: string): Uri | undefined {
    return resolveLink(this.base, withEncodedQuery(link.trim(), this.encoding));
  }
}

/** Nothing for a page that is not well formed. */
function parseXhtml(text: string): TreeNode | undefined {
  try {
    const entities = XHTML_DOCTYPE.test(text) ? htmlEntitiesIn(text) : {};
    return parseXmlTree(text, '', { entities, keepsComments: true }).root;
  } catch (error) {
    if (error instanceof ConfigError) return undefined;
    throw error;
  }
}

function htmlEntitiesIn(text: string): Record<string, string> {
  const references = [...new Set(text.match(/&[a-z][a-z\d]{1,31};/gi))];
  // Within an attribute, only a whole name counts.
  const values = parseHtml(references.map((each) => `<br title="${each}">`).join(''))
    .find(({ nodeName }) => nodeName === 'body')!
    .elements()
    .map((element) => element.getAttribute('title')!);
  return Object.fromEntries(
    references.flatMap((each, at) => (values[at] === each ? [] : [[each.slice(1, -1), values[at]!]])),
  );
}

/** Undefined unless the link leads to the web, or from one local file to another. */
export function resolveLink(base: Uri, link: string): Uri | undefined {
  try {
    const target = Uri.resolve(base, link);
    return /^https?$/.test(target.scheme) || (target.scheme === 'file' && base.scheme === 'file') ? target : undefined;
  } catch (error) {
    if (error instanceof UriError) return undefined;
    throw error;
  }
}

/** A reply without a type may well be a page. */
export const isPageType = (contentType: string): boolean =>
  /^\s*(unknown|$|text\/html|application\/xhtml)/i.test(contentType);
