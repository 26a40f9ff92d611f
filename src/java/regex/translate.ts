import type { CharSet } from './char-set.js';
import { UNICODE_WORD } from './named-classes.js';
import { withSetsJoined, type Anchor, type Node } from './syntax-tree.js';

/** What a translation must cope with. Without either, it stays simple enough for V8's linear-time engine. */
export interface TextTraits {
  /** The text has surrogates or, if the pattern has `\b`, anything beyond ASCII. Needs the `u` flag. */
  readonly wide: boolean;
  readonly endsInBreak: boolean;
}

export interface Translation {
  readonly source: string;
  /** For each of Java's group numbers, the native one. */
  readonly groups: readonly number[];
}

const BREAK = '[\\n\\r\\x85\\u2028\\u2029]';
const NOT_WITHIN_CRLF = '(?<!\\r(?=\\n))';
const boundary = (before: string, after: string) => `(?:(?<=${before})(?!${after})|(?<!${before})(?=${after}))`;

export function anchorSource(anchor: Exclude<Anchor, 'previousMatchEnd'>, { wide, endsInBreak }: TextTraits): string {
  switch (anchor) {
    case 'textStart':
      return '^';
    case 'textEnd':
      return '$';
    case 'lastLineEnd':
      return endsInBreak ? `(?=(?:\\r\\n|${BREAK})?$)${NOT_WITHIN_CRLF}` : '$';
    case 'lastUnixLineEnd':
      return endsInBreak ? '(?=\\n?$)' : '$';
    case 'lineStart':
      return `(?<=^|${BREAK})(?!$)${NOT_WITHIN_CRLF}`;
    case 'unixLineStart':
      return '(?<=^|\\n)(?!$)';
    case 'lineEnd':
      return `(?=${BREAK}|$)${NOT_WITHIN_CRLF}`;
    case 'unixLineEnd':
      return '(?=\\n|$)';
    case 'wordBoundary': {
      // In Java 17 any letter or digit is part of a word, and so are the combining marks on it.
      const marked = '[\\p{L}\\p{Nd}]\\p{Mn}*';
      return wide ? boundary(`_|${marked}`, `[\\p{L}\\p{Nd}_]|\\p{Mn}(?<=${marked})`) : '\\b';
    }
    case 'unicodeWordBoundary':
      return wide ? boundary(`[${UNICODE_WORD}]`, `[${UNICODE_WORD}]`) : '\\b';
  }
}

/** Writes a pattern in JavaScript's syntax. `nativeFidelity` says how far the result can be trusted. */
export function translate(root: Node, traits: TextTraits): Translation {
  const groups = [0];
  let nativeGroups = 0;

  function write(given: Node): string {
    const node = withSetsJoined(given);
    switch (node.kind) {
      case 'set':
        return setSource(node.set, traits.wide);
      case 'anchor':
        if (node.anchor === 'previousMatchEnd') throw new Error('\\G has no native form');
        return anchorSource(node.anchor, traits);
      case 'sequence':
        return node.items.map(write).join('');
      case 'choice':
        return `(?:${node.items.map(write).join('|')})`;
      case 'capture':
        groups[node.group] = ++nativeGroups;
        return `(${write(node.body)})`;
      case 'atomic': {
        // A look-ahead is never entered again, and the reference then consumes what it saw.
        const group = ++nativeGroups;
        return `(?=(${write(node.body)}))(?:\\${group})`;
      }
      case 'look':
        return `(?${node.behind ? '<' : ''}${node.negated ? '!' : '='}${write(node.body)})`;
      case 'reference':
        return `(?:\\${groups[node.group]})`;
      case 'repeat': {
        const { min, max, lazy, body } = node;
        // JavaScript's ? would pass over a body that matches the empty string.
        if (min === 0 && max === 1 && body.kind !== 'set') return lazy ? `(?:|${write(body)})` : `(?:${write(body)}|)`;
        return `(?:${write(body)}){${min},${max === Infinity ? '' : max}}${lazy ? '?' : ''}`;
      }
    }
  }

  return { source: write(root), groups };
}

function setSource(set: CharSet, wide: boolean): string {
  const limit = wide ? Infinity : 0xffff;
  const escaped = (codePoint: number) =>
    wide ? `\\u{${codePoint.toString(16)}}` : `\\u${codePoint.toString(16).padStart(4, '0')}`;
  const ranges = set.ranges.filter(([first]) => first <= limit);
  if (ranges.length === 1 && ranges[0]![0] === ranges[0]![1]) return escaped(ranges[0]![0]);
  return `[${ranges.map(([first, last]) => `${escaped(first)}-${escaped(Math.min(last, limit))}`).join('')}]`;
}
