import type { Uri } from '../../uri/index.js';
import type { RobotsDirective } from './robots-directives.js';
import { RobotsGroup } from './robots-group.js';
import { RobotsTxt } from './robots-txt.js';

/** But for `*` and `$`, which a rule can name only by their escapes. */
const RESERVED = ":/?#[]@!&'()+,;=%";

interface Rule {
  /** What stands between the stars. */
  pieces: string[];
  isAnchored: boolean;
  length: number;
  allows: boolean;
}

/** The longest rule that matches decides, and Allow wins a tie. */
class StandardGroup extends RobotsGroup {
  readonly #rules: Rule[] = [];

  constructor(directives: readonly RobotsDirective[]) {
    super();
    for (const { field, value } of directives) {
      if (field === 'crawl-delay') this.delay(parseFloat(value) || 0);
      else if (value !== '') this.#rules.push(ruleOf(value, field === 'allow'));
    }
    this.#rules.sort((a, b) => b.length - a.length || Number(b.allows) - Number(a.allows));
  }

  override allowsUri({ pathQuery }: Uri): boolean {
    return this.allows(pathQuery);
  }

  override allows(escapedPath: string): boolean {
    const path = octetsOf(escapedPath);
    // By the RFC's example, an address within a query matches whether or not it is escaped.
    const plain = path.replace(/\?.*/s, (query) => query.replaceAll('%3A', ':').replaceAll('%2F', '/'));
    return this.#rules.find((rule) => matches(rule, path) || (plain !== path && matches(rule, plain)))?.allows ?? true;
  }
}

/** An escaped `*` or `$` stands for itself. */
function ruleOf(pattern: string, allows: boolean): Rule {
  const isAnchored = pattern.endsWith('$');
  const pieces = (isAnchored ? pattern.slice(0, -1) : pattern).split('*').map(octetsOf);
  return { pieces, isAnchored, length: octetsOf(pattern).length, allows };
}

/** One character for each byte. A reserved character differs from its escape, so that stays. */
function octetsOf(text: string): string {
  return Buffer.from(text)
    .toString('latin1')
    .replace(/%[\da-f]{2}/gi, (escape) => {
      const character = String.fromCharCode(parseInt(escape.slice(1), 16));
      return RESERVED.includes(character) ? escape.toUpperCase() : character;
    });
}

function matches({ pieces: [head = '', ...pieces], isAnchored }: Rule, path: string): boolean {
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
