import { hash } from 'node:crypto';
import {
  classNameOf,
  findTarget,
  isBean,
  readTarget,
  settingsOf,
  ValueError,
  type Container,
} from '../../container/index.js';
import { BeanDigests } from '../bean-digests.js';
import type { Change } from './change.js';

const INDEX = /\[(\d+)\]/g;

/** What tells a bean from its peers, those of its kind in its list. Null for a plain value. */
export type Mark = { kind: string; digest: string; rank: number; digestOfPeers: string } | null;

/** A path such as `scope.rules[5]` counts beans, and an edit of the config may move them. This finds them again. */
export class ListPlaces {
  #configured: BeanDigests | undefined;

  constructor(private readonly container: Container) {}

  /** Call it before each change is applied. It gives one for each index in the path, or undefined if that has none. */
  marksAlong(change: Change): Mark[] | undefined {
    this.#digests();
    const path = beanPathOf(change);
    const marks = [...path.matchAll(INDEX)].map(({ 1: index, index: end }) => {
      try {
        return this.#markOf(this.#listAt(path.slice(0, end)), Number(index));
      } catch {
        // Applying the change names the fault.
        return null;
      }
    });
    return marks.length > 0 ? marks : undefined;
  }

  /** The change with its path led to the marked beans. It throws if one is gone, or cannot be told from another. */
  follow(change: Change, marks: readonly Mark[]): Change {
    const parts = beanPathOf(change).split(INDEX);
    let path = parts[0]!;
    for (const [step, mark] of marks.entries()) {
      const written = parts[2 * step + 1]!;
      const index = mark ? this.#placeOf(mark, this.#listAt(path)) : written;
      if (index === -1) throw new ValueError(`the ${mark!.kind} that was ${path}[${written}] is not found`);
      path += `[${index}]${parts[2 * step + 2]!}`;
    }
    if (change.operation === 'overlay') return { ...change, value: [path, change.value[1]] };
    return change.operation === 'removeOverlay' ? { ...change, value: path } : { ...change, path };
  }

  #markOf(list: unknown[], index: number): Mark {
    const bean = list[index];
    if (!isBean(bean)) return null;
    const kind = kindOf(bean);
    const [places, digests] = this.#peersIn(list, kind);
    const rank = places.indexOf(index);
    return { kind, digest: digests[rank]!, rank, digestOfPeers: digestWithout(rank, digests) };
  }

  /** The one amid the same peers, even if it was edited. Failing that, the only one with the same settings. */
  #placeOf({ kind, digest, rank, digestOfPeers }: NonNullable<Mark>, list: unknown[]): number {
    const [places, digests] = this.#peersIn(list, kind);
    if (rank < places.length && digestWithout(rank, digests) === digestOfPeers) return places[rank]!;
    const same = places.filter((_, other) => digests[other] === digest);
    return same.length === 1 ? same[0]! : -1;
  }

  #peersIn(list: unknown[], kind: string): [places: number[], digests: string[]] {
    const places = list.flatMap((item, place) => (isBean(item) && kindOf(item) === kind ? place : []));
    return [places, places.map((place) => this.#digests().of(list[place] as object))];
  }

  #listAt(path: string): unknown[] {
    const list = this.container.read(path);
    return Array.isArray(list) ? list : [];
  }

  /** All are taken before the first change, so that they are those of the config. */
  #digests(): BeanDigests {
    if (this.#configured) return this.#configured;
    const digests = (this.#configured = new BeanDigests());
    for (const bean of this.container.beans) digests.of(bean);
    return digests;
  }
}

const digestWithout = (rank: number, digests: string[]): string =>
  hash('sha1', digests.filter((_, other) => other !== rank).join(), 'base64');

function beanPathOf({ path, operation, value }: Change): string {
  if (operation === 'associate' || operation === 'dissociate') return '';
  return operation === 'overlay' ? value[0] : operation === 'removeOverlay' ? value : path;
}

/** The decision counts, so that a block never lands on a rule that accepts. */
export function kindOf(bean: object): string {
  const decision = settingsOf(bean).has('decision') && readTarget(findTarget(bean, 'decision'));
  return (typeof decision === 'string' ? `${decision} ` : '') + classNameOf(bean);
}
