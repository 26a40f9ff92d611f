import { robotsDirectives, type RobotsDirective } from './robots-directives.js';
import { RobotsGroup } from './robots-group.js';

const NO_RULES = new RobotsGroup();
const LEADING_DECIMAL = /^(?:\d+(?:\.\d*)?|\.\d+)(?![\d.])/;

/** The rules of a robots.txt, as Heritrix reads them. */
export class RobotsTxt {
  static readonly NONE = new RobotsTxt([]);

  /** By lower-case name, in the order of first mention. */
  readonly #named = new Map<string, RobotsGroup>();
  readonly #others: RobotsGroup;

  static parse(text: string): RobotsTxt {
    return new RobotsTxt(robotsDirectives(text));
  }

  constructor(directives: readonly RobotsDirective[]) {
    let group: RobotsGroup | undefined;
    for (const { field, value } of directives) {
      if (field === 'user-agent') group = this.#open(value.toLowerCase(), group);
      else if (field === 'crawl-delay') {
        const seconds = LEADING_DECIMAL.exec(value);
        if (seconds) group?.delay(Number(seconds[0]));
      } else group?.[field](value.endsWith('*') ? value.slice(0, -1) : value);
    }
    this.#others = this.#named.get('*') ?? NO_RULES;
    this.#named.delete('*');
  }

  /** The names that have rules of their own, in lower case. */
  get userAgents(): string[] {
    return [...this.#named.keys()];
  }

  /** Heritrix quirk: the listed name is put in lower case and the user agent is not, so capitals in it never match. */
  groupNaming(userAgent: string): RobotsGroup | undefined {
    for (const [name, group] of this.#named) if (userAgent.includes(name)) return group;
    return undefined;
  }

  groupFor(userAgent: string): RobotsGroup {
    return this.groupNaming(userAgent) ?? this.#others;
  }

  /** A name that comes again continues its earlier group. */
  #open(name: string, current: RobotsGroup | undefined): RobotsGroup {
    const earlier = this.#named.get(name);
    if (earlier && !earlier.isEmpty) return earlier;
    const group = current?.isEmpty ? current : new RobotsGroup();
    this.#named.set(name, group);
    return group;
  }
}
