import type { SaxesTagNS } from 'saxes';
import type { Origin } from '../problem.js';
import { checkXml, type XmlListener } from './check-xml.js';
import { countBreaks, type LineMarks } from './text-lines.js';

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
  children: readonly XmlElement[];
  /** The text directly inside, without comments. */
  text: string;
  lines: LineMarks | undefined;
  /** How much of its parent's text comes before it. */
  readonly textOffset: number;
}

interface OpenElement {
  readonly element: XmlElement;
  readonly children: XmlElement[];
  /** The line of its text that has been reached, counted from 0. */
  index: number;
}

/** Most elements of a large config have neither attributes nor children. */
const NONE: readonly never[] = [];
const BINDINGS = 'http://www.w3.org/2000/xmlns/';
const ESCAPED_BREAK = /&#(?:0*10|x0*a);/iy;

/** Parses text whose lines end in `\n`. Throws a `ConfigError` unless it is well formed. */
export function parseXml(source: string, file: string): XmlElement {
  const builder = new TreeBuilder(source, file);
  checkXml(source, file, builder);
  return builder.root!;
}

export function attributeOf(element: XmlElement, name: string): string | undefined {
  return element.attributes.find((attribute) => attribute.name === name)?.value;
}

class TreeBuilder implements XmlListener {
  root: XmlElement | undefined;
  readonly #open: OpenElement[] = [];

  constructor(
    private readonly source: string,
    private readonly file: string,
  ) {}

  opened({ name, local, uri, attributes }: SaxesTagNS, firstLine: number, lastLine: number): void {
    const parent = this.#open.at(-1);
    const given = Object.values(attributes).filter((attribute) => attribute.uri !== BINDINGS);
    const element: XmlElement = {
      name,
      local,
      namespace: uri,
      origin: { file: this.file, line: firstLine },
      attributes:
        given.length === 0
          ? NONE
          : given.map(({ name, local, uri, value }) => ({ name, local, namespace: uri, value })),
      children: NONE,
      text: '',
      lines: lastLine === firstLine ? undefined : [[0, lastLine, 1]],
      textOffset: parent?.element.text.length ?? 0,
    };
    this.root ??= element;
    parent?.children.push(element);
    this.#open.push({ element, children: [], index: 0 });
  }

  closed(): void {
    const { element, children } = this.#open.pop()!;
    if (children.length > 0) element.children = children;
  }

  text(text: string, lastLine: number, end?: number): void {
    const open = this.#open.at(-1);
    if (open === undefined) return;
    open.element.text += text;
    const breaks = countBreaks(text);
    if (breaks === 0) return;
    if (end === undefined || this.source.endsWith(text, end)) return advance(open, lastLine - breaks + 1, breaks);
    for (const line of this.#linesAfterBreaks(breaks, lastLine, end)) advance(open, line, 1);
  }

  /** A break that is written as a reference stays on its line of the file. */
  #linesAfterBreaks(count: number, lastLine: number, end: number): number[] {
    const lines = [];
    for (let at = end - 1, line = lastLine; lines.length < count && at >= 0; at--) {
      ESCAPED_BREAK.lastIndex = at;
      if (this.source[at] === '\n') lines.push(line--);
      else if (this.source[at] === '&' && ESCAPED_BREAK.test(this.source)) lines.push(line);
    }
    return lines.reverse();
  }
}

/** Adds lines to an element's text, of which the first is this one of the file. */
function advance(open: OpenElement, line: number, count: number): void {
  const marks = (open.element.lines ??= [[0, open.element.origin.line, 1]]);
  const [markedIndex, markedLine] = marks.at(-1)!;
  if (line - markedLine !== open.index + 1 - markedIndex) marks.push([open.index + 1, line, 1]);
  open.index += count;
}
