import { fastXmlParser } from '../../libraries/index.js';
import type { Origin } from '../problem.js';
import { checkXml, DEEPEST_NESTING } from './check-xml.js';

export interface XmlName {
  /** As written, with any prefix. */
  readonly name: string;
  readonly local: string;
  readonly namespace: string;
}

export interface XmlAttribute extends XmlName {
  readonly value: string;
}

export interface XmlElement extends XmlName {
  readonly origin: Origin;
  readonly attributes: readonly XmlAttribute[];
  children: XmlElement[];
  /** The text directly inside, without comments. */
  text: string;
  /** The file's line for each line of `text`. */
  readonly lines: number[];
}

type Node = Record<string | symbol, unknown>;

const ENTITIES: Record<string, string> = { amp: '&', lt: '<', gt: '>', quot: '"', apos: "'" };

/** Parses text whose lines end in `\n`. Throws a `ConfigError` unless it is well formed. */
export function parseXml(source: string, file: string): XmlElement {
  const text = checkXml(source, file);
  const { XMLParser } = fastXmlParser();
  const nodes = new XMLParser({
    preserveOrder: true,
    captureMetaData: true,
    ignoreAttributes: false,
    attributeNamePrefix: '@',
    ignorePiTags: true,
    parseTagValue: false,
    trimValues: false,
    processEntities: false,
    cdataPropName: '#cdata',
    commentPropName: '#comment',
    maxNestedTags: DEEPEST_NESTING + 1,
  }).parse(text) as Node[];
  const metadata = XMLParser.getMetaDataSymbol() as unknown as symbol;

  // Elements are visited in the order of the text, so one cursor finds all their lines.
  let [cursor, cursorLine] = [0, 1];
  const lineAt = (offset: number): number => {
    for (; cursor < offset; cursor++) if (text.charCodeAt(cursor) === 10) cursorLine++;
    return cursorLine;
  };
  const startTag = /(?:[^"'>]+|"[^"]*"|'[^']*')*>/y;

  const build = (node: Node, outer: ReadonlyMap<string, string>): XmlElement => {
    const name = kindOf(node);
    const start = (node[metadata] as { startIndex: number }).startIndex;
    const origin = { file, line: lineAt(start) };
    const written = Object.entries((node[':@'] ?? {}) as Record<string, string>).map(
      ([key, value]) => [key.slice(1), unescape(value.replace(/[\t\n]/g, ' '))] as const,
    );
    const isBinding = ([key]: readonly [string, string]) => key === 'xmlns' || key.startsWith('xmlns:');
    const bindings = written.filter(isBinding).map(([key, uri]) => [key.slice('xmlns:'.length), uri] as const);
    const scope = bindings.length > 0 ? new Map([...outer, ...bindings]) : outer;
    const attributes = written
      .filter((pair) => !isBinding(pair))
      .map(([key, value]) => ({ ...nameIn(scope, key, ''), value }));

    startTag.lastIndex = start;
    startTag.test(text);
    let line = lineAt(startTag.lastIndex);
    const element: XmlElement = {
      ...nameIn(scope, name, scope.get('') ?? ''),
      origin,
      attributes,
      children: [],
      text: '',
      lines: [line],
    };
    for (const child of node[name] as Node[]) {
      const kind = kindOf(child);
      if (!kind.startsWith('#')) {
        element.children.push(build(child, scope));
        line = cursorLine;
        continue;
      }
      const content = (kind === '#text' ? child[kind] : ((child[kind] as Node[])[0]?.['#text'] ?? '')) as string;
      content.split('\n').forEach((physical, index) => {
        if (index > 0) line++;
        if (kind === '#comment') return;
        const added = (index > 0 ? '\n' : '') + (kind === '#text' ? unescape(physical) : physical);
        element.text += added;
        for (let breaks = added.split('\n').length - 1; breaks > 0; breaks--) element.lines.push(line);
      });
    }
    return element;
  };
  const root = nodes.find((node) => !kindOf(node).startsWith('#'))!;
  return build(root, new Map([['xml', 'http://www.w3.org/XML/1998/namespace']]));
}

export function attributeOf(element: XmlElement, name: string): string | undefined {
  return element.attributes.find((attribute) => attribute.name === name)?.value;
}

function kindOf(node: Node): string {
  return Object.keys(node).find((key) => key !== ':@')!;
}

function nameIn(scope: ReadonlyMap<string, string>, name: string, unprefixed: string): XmlName {
  const colon = name.indexOf(':');
  return {
    name,
    local: name.slice(colon + 1),
    namespace: colon < 0 ? unprefixed : (scope.get(name.slice(0, colon)) ?? ''),
  };
}

function unescape(text: string): string {
  return text.replace(/&(#x|#)?(\w+);/g, (_, base: string | undefined, name: string) =>
    base ? String.fromCodePoint(parseInt(name, base === '#x' ? 16 : 10)) : ENTITIES[name]!,
  );
}
