import { decodeLoosely } from '../../uri/index.js';
import type { RobotsDirective } from './robots-directives.js';
import { RobotsGroup } from './robots-group.js';
import { RobotsTxt } from './robots-txt.js';

/** The longest rule that matches decides, and Allow wins a tie. */
class StandardGroup extends RobotsGroup {
  readonly #rules: { pattern: string; allows: boolean }[] = [];

  constructor(directives: readonly RobotsDirective[]) {
    super();
    for (const { field, value } of directives) {
      if (field === 'crawl-delay') this.delay(parseFloat(value) || 0);
      else if (value !== '') this.#rules.push({ pattern: decodeLoosely(value), allows: field === 'allow' });
    }
    this.#rules.sort((a, b) => b.pattern.length - a.pattern.length || Number(b.allows) - Number(a.allows));
  }

  override allows(path: string): boolean {
    return this.#rules.find(({ pattern }) => matches(pattern, path))?.allows ?? true;
  }
}

function matches(pattern: string, path: string): boolean {
  const isAnchored = pattern.endsWith('$');
  const [head = '', ...pieces] = (isAnchored ? pattern.slice(0, -1) : pattern).split('*');
  if (!path.startsWith(head)) return false;
  const tail = isAnchored ? pieces.pop() : undefined;
  let end = head.length;
  for (const piece of pieces) {
    const start = path.indexOf(piece, end);
    if (start < 0) return false;
    end = start + piece.length;
  }
  return (
    !isAnchored || (tail === undefined ? end === path.length : path.length - tail.length >= end && path.endsWith(tail))
  );
}

/** The rules of a robots.txt by RFC 9309: groups for the same product add up, and names have no case. */
export class StandardRobotsTxt extends RobotsTxt {
  readonly #byName = new Map<string, RobotsDirective[][]>();
  readonly #groups = new Map<string, StandardGroup>();

  constructor(directives: readonly RobotsDirective[]) {
    super([]);
    let rules: RobotsDirective[] = [];
    for (const directive of directives) {
      if (directive.field !== 'user-agent') {
        if (this.#byName.size > 0) rules.push(directive);
        continue;
      }
      if (rules.length > 0) rules = [];
      const name = /^(\*|[\w.-]*)/.exec(directive.value)![0].toLowerCase();
      if (!this.#byName.has(name)) this.#byName.set(name, []);
      if (this.#byName.get(name)!.at(-1) !== rules) this.#byName.get(name)!.push(rules);
    }
  }

  override get userAgents(): string[] {
    return [...this.#byName.keys()].filter((name) => name !== '*');
  }

  /** The product tokens are the words of the user agent, less its contact address and the customary start. */
  override groupNaming(userAgent: string): RobotsGroup | undefined {
    const words = userAgent
      .toLowerCase()
      .replace(/^mozilla\/\S+|\+?https?:\S+/g, '')
      .match(/[a-z][\w.-]*/g);
    const name = words?.find((word) => this.#byName.has(word));
    return name === undefined ? undefined : this.#group(name);
  }

  override groupFor(userAgent: string): RobotsGroup {
    return this.groupNaming(userAgent) ?? this.#group('*');
  }

  #group(name: string): StandardGroup {
    if (!this.#groups.has(name)) this.#groups.set(name, new StandardGroup(this.#byName.get(name)?.flat() ?? []));
    return this.#groups.get(name)!;
  }
}
