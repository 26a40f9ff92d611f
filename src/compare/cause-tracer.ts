import { countHops, Hop, Status } from '../crawl/index.js';
import { CauseForest, Role } from './cause-forest.js';
import type { Cause, DifferingUrl, Effect, Finding, Side } from './comparison.js';
import type { Changed, Difference, Differences, Lone, Rerouted, Way } from './differences.js';
import { FindingBuilder } from './finding-builder.js';
import type { Subject } from './subject.js';

/** The finding that is none: both crawls saw the same links, and took them in another order. */
const ORDER = 0;

export interface Traced {
  findings: Finding[];
  urls: Record<Exclude<Effect, 'changed'>, number>;
  reachedInAnotherOrder: number;
}

/** Follows each difference back to the place where the crawls part, and gathers like places into findings. */
export class CauseTracer {
  readonly #forest: CauseForest;
  readonly #numbers = new Map<string, number>();
  readonly #builders: (FindingBuilder | undefined)[] = [undefined];
  #ranked: FindingBuilder[] = [];

  constructor(
    private readonly differences: Differences,
    private readonly knowsLinks: boolean,
  ) {
    this.#forest = new CauseForest(differences.size);
  }

  async trace(): Promise<Traced> {
    for await (const group of this.differences.groups()) for (const difference of group) this.#plant(difference);
    for await (const group of this.differences.groups()) this.#connect(group);
    this.#forest.weigh();
    const traced: Traced = { findings: [], urls: { onlyInA: 0, onlyInB: 0, rerouted: 0 }, reachedInAnotherOrder: 0 };
    await this.#eachFiled((difference, builder) => {
      const isCountedElsewhere = difference[0] === 'changed' || (difference[0] === 'rerouted' && difference[4]);
      const effect = effectOf(difference);
      if (builder === undefined) return void traced.reachedInAnotherOrder++;
      if (!isCountedElsewhere && effect !== 'changed') traced.urls[effect]++;
      builder.addUrl(effect, difference[1]);
      const node = this.#nodeOf(difference);
      if (node !== undefined && !this.#forest.isRoot(node)) return;
      builder.addCause(causeOf(difference, node === undefined ? 0 : this.#forest.weightOf(node)));
    });
    this.#ranked = this.#builders.filter((builder) => builder !== undefined).filter(({ weight }) => weight > 0);
    this.#ranked.sort((x, y) => y.weight - x.weight);
    return { ...traced, findings: this.#ranked.map((builder) => builder.build(this.knowsLinks)) };
  }

  /** After `trace`. */
  async list(take: (url: DifferingUrl) => void): Promise<void> {
    const places = new Map(this.#ranked.map((builder, index) => [builder, index + 1]));
    await this.#eachFiled((difference, builder) => {
      if (builder) take({ url: difference[1], effect: effectOf(difference), finding: places.get(builder)! });
    });
  }

  async #eachFiled(
    take: (difference: Lone | Rerouted | Changed, builder: FindingBuilder | undefined) => void,
  ): Promise<void> {
    for await (const group of this.differences.groups()) {
      for (const difference of group) {
        if (difference[0] === 'link') continue;
        const node = this.#nodeOf(difference);
        const number =
          node === undefined ? this.#numberOf((difference as Changed)[2].subject) : this.#forest.findingOf(node);
        take(difference, this.#builders[number]);
      }
    }
  }

  #plant(difference: Difference): void {
    const role = roleOf(difference);
    if (role === undefined) return;
    const node = this.#forest.add(role, difference[1]);
    const host = role === Role.Lone ? /^https?:\/\/([^/:]+)[^/]*\/robots\.txt$/.exec(difference[1])?.[1] : undefined;
    if (host !== undefined) this.#forest.attach(this.#forest.add(Role.Page, `host ${host}`), [node]);
  }

  #connect(group: Difference[]): void {
    const forest = this.#forest;
    const loneLinks = new Set(group.flatMap((row) => (row[0] === 'link' ? [`${row[2]} ${row[3]} ${row[1]}`] : [])));
    /** What would account for one side having come to the URL from this page. */
    const behind = (url: string, side: Side, [via]: Way): number | undefined =>
      forest.find(Role.Lone, via) ??
      forest.find(Role.AnyLink, via) ??
      (loneLinks.has(`${side} ${via} ${url}`) ? forest.find(Role.Page, via) : undefined);

    for (const difference of group) {
      const node = this.#nodeOf(difference);
      if (node === undefined) continue;
      if (difference[0] === 'changed') {
        const [, url, { subject }] = difference;
        const robots = subject[2].includes(String(Status.RobotsPrecluded))
          ? url.replace(/(\/\/[^/]+).*/, '$1/robots.txt')
          : null;
        const candidates = [forest.find(Role.Page, robots), forest.find(Role.AnyLink, robots)];
        if (!forest.attach(node, candidates)) forest.makeRoot(node, this.#numberOf(subject));
      } else if (difference[0] === 'lone') {
        const [, url, side, way] = difference;
        const host = url.startsWith('dns:') ? forest.find(Role.Page, `host ${url.slice('dns:'.length)}`) : undefined;
        if (!forest.attach(node, [behind(url, side, way), host]))
          forest.makeRoot(node, this.#numberOf(subjectOfLone(difference, this.knowsLinks)));
      } else if (difference[0] === 'rerouted') {
        const [, url, a, b] = difference;
        const shorterFirst = countHops(a[1]!) <= countHops(b[1]!) ? [a, b] : [b, a];
        const inherited = shorterFirst.map(([via]) => forest.find(Role.Rerouted, via));
        if (forest.attach(node, [behind(url, 'A', a), behind(url, 'B', b), ...inherited])) continue;
        forest.makeRoot(node, this.#findingOfRerouted(a, b));
      }
    }
  }

  #findingOfRerouted([viaA, hopsA]: Way, [viaB, hopsB]: Way): number {
    if (hopsA === '' || hopsB === '') return this.#numberOf(['seeds', 'crawlers', hopsA === '' ? 'A' : 'B']);
    if (viaA === viaB) return this.#numberOf(['hopPath', 'crawlers', '']);
    const isPrerequisite = hopsA!.endsWith(Hop.Prerequisite) || hopsB!.endsWith(Hop.Prerequisite);
    return isPrerequisite || this.knowsLinks ? ORDER : this.#numberOf(['hopPath', 'unclear', '']);
  }

  #nodeOf(difference: Difference): number | undefined {
    const role = roleOf(difference);
    return role === undefined ? undefined : this.#forest.find(role, difference[1]);
  }

  #numberOf(subject: Subject): number {
    const key = subject.join();
    let number = this.#numbers.get(key);
    if (number === undefined) this.#numbers.set(key, (number = this.#builders.push(new FindingBuilder(subject)) - 1));
    return number;
  }
}

function roleOf(difference: Difference): Role | undefined {
  if (difference[0] === 'link') return undefined;
  if (difference[0] === 'changed')
    return { listed: Role.Page, any: Role.AnyLink, none: undefined }[difference[2].explains];
  return difference[0] === 'lone' ? Role.Lone : Role.Rerouted;
}

const effectOf = (difference: Lone | Rerouted | Changed): Effect =>
  difference[0] === 'lone' ? `onlyIn${difference[2]}` : difference[0];

function subjectOfLone([, , side, [via, hopPath]]: Lone, knowsLinks: boolean): Subject {
  if (via === null) return ['missing', 'unclear', side];
  if (!knowsLinks && hopPath!.endsWith(Hop.Redirect)) return ['redirect', 'unclear', ''];
  return [via === '' ? 'seeds' : 'linkNotFollowed', 'crawlers', side];
}

function causeOf(difference: Lone | Rerouted | Changed, weight: number): Cause {
  if (difference[0] === 'changed') {
    const { fields, linksOnlyInA, linksOnlyInB } = difference[2];
    return { page: difference[1], fields, linksOnlyInA, linksOnlyInB, urls: weight + 1 };
  }
  if (difference[0] === 'lone') {
    const [, link, , [via, hopPath]] = difference;
    return { page: via || undefined, link, hopPath: hopPath || undefined, urls: weight };
  }
  const [, page, a, b] = difference;
  const fields = ['via', 'hopPath'].map((field, at) => ({ field, a: a[at] || '-', b: b[at] || '-' }));
  return { page, fields: fields.filter(({ a, b }) => a !== b), urls: weight };
}
