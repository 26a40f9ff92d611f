import type { Cause, Effect, Finding, Side } from './comparison.js';
import { LinkTraits } from './link-traits.js';
import type { Subject } from './subject.js';
import { wordingOf } from './wording.js';

const CAUSES_KEPT = 20;
const EXAMPLES_KEPT = 10;

/** Gathers one finding in bounded memory. */
export class FindingBuilder {
  weight = 0;
  readonly #urls: Record<Effect, number> = { onlyInA: 0, onlyInB: 0, changed: 0, rerouted: 0 };
  readonly #causes: Cause[] = [];
  readonly #examples: string[] = [];
  readonly #traits = new LinkTraits();
  readonly #sidesWithMoreLinks = new Set<Side>();
  #causeCount = 0;

  constructor(private readonly subject: Subject) {}

  addUrl(effect: Effect, url: string): void {
    this.weight++;
    this.#urls[effect]++;
    if (effect.startsWith('onlyIn')) keepBest(this.#examples, url, EXAMPLES_KEPT, (x, y) => x < y);
  }

  addCause(cause: Cause): void {
    this.#causeCount++;
    if (cause.link !== undefined && cause.hopPath !== undefined) this.#traits.add(cause.link, cause.hopPath);
    if (cause.linksOnlyInA?.length) this.#sidesWithMoreLinks.add('A');
    if (cause.linksOnlyInB?.length) this.#sidesWithMoreLinks.add('B');
    const nameOf = ({ link, page }: Cause): string => link ?? page!;
    keepBest(
      this.#causes,
      cause,
      CAUSES_KEPT,
      (x, y) => x.urls > y.urls || (x.urls === y.urls && nameOf(x) < nameOf(y)),
    );
  }

  build(knowsLinks: boolean): Finding {
    const [kind, blame] = this.subject;
    const count = this.#causeCount;
    return {
      kind,
      blame,
      ...wordingOf(this.subject, { count, knowsLinks, sidesWithMoreLinks: [...this.#sidesWithMoreLinks] }),
      urls: this.#urls,
      traits: count > 1 ? this.#traits.describe() : [],
      causeCount: count,
      causes: this.#causes,
      examples: this.#examples,
    };
  }
}

function keepBest<T>(kept: T[], item: T, limit: number, isBetter: (x: T, y: T) => boolean): void {
  let at = kept.length;
  while (at > 0 && isBetter(item, kept[at - 1]!)) at--;
  if (at >= limit) return;
  kept.splice(at, 0, item);
  kept.splice(limit);
}
