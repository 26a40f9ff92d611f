import { NodeType, type TreeNode } from '../tree/tree-node.js';
import { asBoolean, asNodes, asNumber, asText, inDocumentOrder, isNodes } from './values.js';
import type { Focus, XPathValue } from './values.js';

type Call = (focus: Focus, ...values: XPathValue[]) => XPathValue;
type XPathFunction = [fewestArguments: number, mostArguments: number, call: Call];

/** Without an argument, it takes the context node. */
const ofOne = (call: (value: XPathValue) => XPathValue): XPathFunction => [
  0,
  1,
  ({ node }, value = [node]) => call(value),
];
const ofTexts = (count: number, call: (...texts: string[]) => XPathValue): XPathFunction => [
  count,
  count,
  (_, ...values) => call(...values.map(asText)),
];
const ofNumber = (call: (number: number) => number): XPathFunction => [1, 1, (_, value) => call(asNumber(value))];

/** Most text has one unit for each character, and needs no splitting. */
const charactersOf = (text: string): string | string[] => (/[\ud800-\udbff]/.test(text) ? [...text] : text);
const wordsOf = (text: string): string[] => text.match(/[^ \t\r\n]+/g) ?? [];

function nameOf(value: XPathValue): string {
  const [node] = asNodes(value);
  return node?.isElement || node?.nodeType === NodeType.Attribute ? node.nodeName : '';
}

function substring(_: Focus, text: XPathValue, start: XPathValue, length?: XPathValue): string {
  const first = Math.round(asNumber(start));
  const end = length === undefined ? Infinity : first + Math.round(asNumber(length));
  const part = end > 1 && end > first ? charactersOf(asText(text)).slice(Math.max(0, first - 1), end - 1) : '';
  return typeof part === 'string' ? part : part.join('');
}

function translate(text: string, from: string, to: string): string {
  const [old, fresh] = [[...from], [...to]];
  return [...text].map((each) => (old.includes(each) ? (fresh[old.indexOf(each)] ?? '') : each)).join('');
}

function withIds({ node }: Focus, value: XPathValue): TreeNode[] {
  const ids = (isNodes(value) ? value.map((each) => each.text) : [asText(value)]).flatMap(wordsOf);
  return inDocumentOrder(new Set(ids.flatMap((id) => node.root.find((each) => each.getAttribute('id') === id) ?? [])));
}

function isInLanguage({ node }: Focus, value: XPathValue): boolean {
  for (let each: TreeNode | null = node.ownerElement ?? node; each; each = each.parentNode) {
    const language = each.getAttribute('xml:lang') ?? each.getAttribute('lang');
    if (language !== undefined) return `${language}-`.toLowerCase().startsWith(`${asText(value).toLowerCase()}-`);
  }
  return false;
}

/** Those of XPath 1.0, and `current` of XSLT. */
export const FUNCTIONS: ReadonlyMap<string, XPathFunction> = new Map(
  Object.entries<XPathFunction>({
    last: [0, 0, ({ size }) => size],
    position: [0, 0, ({ position }) => position],
    current: [0, 0, ({ outer }) => [outer.current]],
    count: [1, 1, (_, value) => asNodes(value).length],
    id: [1, 1, withIds],
    name: ofOne(nameOf),
    'local-name': ofOne(nameOf),
    'namespace-uri': ofOne(() => ''),

    string: ofOne(asText),
    concat: [2, Infinity, (_, ...values) => values.map(asText).join('')],
    'starts-with': ofTexts(2, (text, part) => text.startsWith(part)),
    contains: ofTexts(2, (text, part) => text.includes(part)),
    'substring-before': ofTexts(2, (text, part) => text.slice(0, Math.max(0, text.indexOf(part)))),
    'substring-after': ofTexts(2, (text, part) =>
      text.includes(part) ? text.slice(text.indexOf(part) + part.length) : '',
    ),
    substring: [2, 3, substring],
    'string-length': ofOne((value) => charactersOf(asText(value)).length),
    'normalize-space': ofOne((value) => wordsOf(asText(value)).join(' ')),
    translate: ofTexts(3, translate),

    boolean: [1, 1, (_, value) => asBoolean(value)],
    not: [1, 1, (_, value) => !asBoolean(value)],
    true: [0, 0, () => true],
    false: [0, 0, () => false],
    lang: [1, 1, isInLanguage],

    number: ofOne(asNumber),
    sum: [1, 1, (_, value) => asNodes(value).reduce((sum, node) => sum + asNumber(node.text), 0)],
    floor: ofNumber(Math.floor),
    ceiling: ofNumber(Math.ceil),
    round: ofNumber(Math.round),
  }),
);
