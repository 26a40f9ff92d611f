import { javaTrim } from '../../java/index.js';

/** Heritrix reads no more of a robots.txt than this many characters. */
export const MAX_ROBOTS_CHARS = 500 * 1024;

export interface RobotsDirective {
  field: 'user-agent' | 'allow' | 'disallow' | 'crawl-delay';
  value: string;
}

// Heritrix quirk: a byte order mark, or a space before the colon, spoils the line.
const DIRECTIVE = /^(user-agent|allow|disallow|crawl-delay):([^\u0085\u2028\u2029]*)$/i;

/** The lines of a robots.txt that say something, without markup and comments. */
export function robotsDirectives(text: string): RobotsDirective[] {
  const lines = text.slice(0, MAX_ROBOTS_CHARS).split(/[\r\n]+/);
  if (lines.at(-1) === '') lines.pop();
  // The last line before the limit may be incomplete.
  if (text.length >= MAX_ROBOTS_CHARS) lines.pop();

  const directives: RobotsDirective[] = [];
  for (const line of lines) {
    const match = DIRECTIVE.exec(javaTrim(withoutTags(line).split('#', 1)[0]!));
    if (match)
      directives.push({ field: match[1]!.toLowerCase() as RobotsDirective['field'], value: javaTrim(match[2]!) });
  }
  return directives;
}

/** Drops every `<…>` that is not empty. A pattern would take quadratic time over a line of `<`. */
function withoutTags(line: string): string {
  let kept = '';
  let from = 0;
  for (let open = line.indexOf('<'); open >= 0;) {
    const close = line.indexOf('>', open);
    if (close < 0) break;
    if (close > open + 1) {
      kept += line.slice(from, open);
      from = close + 1;
    }
    open = line.indexOf('<', close);
  }
  return kept + line.slice(from);
}
