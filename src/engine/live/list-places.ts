import {
  classNameOf,
  findTarget,
  isBean,
  readTarget,
  settingsOf,
  ValueError,
  type Container,
} from '../../container/index.js';
import type { Change } from './change.js';
import { digestOf } from './configured-values.js';

const INDEX = /\[(\d+)\]/g;

/** What tells a bean from the others in its list. Null for a plain value. */
export type Mark = { kind: string; digest: string; rank: number; peers: number } | null;

/** A path such as `scope.rules[5]` counts beans, and an edit of the config may move them. This finds them again. */
export class ListPlaces {
  /** Of each bean's settings, before a change has come this way. */
  readonly #digests = new WeakMap<object, string>();

  constructor(private readonly container: Container) {}

  /** One for each index in the change's path. Undefined if it has none. */
  marksAlong(change: Change): Mark[] | undefined {
    const path = beanPathOf(change);
    const marks = [...path.matchAll(INDEX)].map(({ 1: index, index: end }) => {
      try {
        return this.#marksIn(path.slice(0, end))[Number(index)] ?? null;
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
      const index = mark ? placeOf(mark, this.#marksIn(path)) : written;
      if (index === -1) throw new ValueError(`the ${mark!.kind} that was ${path}[${written}] is not found`);
      path += `[${index}]${parts[2 * step + 2]!}`;
    }
    if (change.operation === 'overlay') return { ...change, value: [path, change.value[1]] };
    return change.operation === 'removeOverlay' ? { ...change, value: path } : { ...change, path };
  }

  #marksIn(path: string): Mark[] {
    const list = this.container.read(path);
    const items: unknown[] = Array.isArray(list) ? list : [];
    const kinds = items.map((item) => (isBean(item) ? kindOf(item) : undefined));
    return kinds.map((kind, place) => {
      if (kind === undefined) return null;
      const countIn = (some: typeof kinds): number => some.filter((other) => other === kind).length;
      const digest = this.#digestOf(items[place] as object);
      return { kind, digest, rank: countIn(kinds.slice(0, place)), peers: countIn(kinds) };
    });
  }

  #digestOf(bean: object): string {
    const digest = this.#digests.get(bean) ?? digestOf([...settingsOf(bean).values()].map(({ raw }) => raw));
    this.#digests.set(bean, digest);
    return digest;
  }
}

/** The one bean with the same settings. Failing that, an edited one is known only if its kind has not grown or shrunk. */
function placeOf({ kind, digest, rank, peers }: NonNullable<Mark>, marks: Mark[]): number {
  const ofKind = marks.filter((mark) => mark?.kind === kind);
  const same = ofKind.filter((mark) => mark!.digest === digest);
  const found = same.length === 1 ? same[0] : ofKind.length === peers ? ofKind[rank] : undefined;
  return found ? marks.indexOf(found) : -1;
}

function beanPathOf({ path, operation, value }: Change): string {
  if (operation === 'associate' || operation === 'dissociate') return '';
  return operation === 'overlay' ? value[0] : operation === 'removeOverlay' ? value : path;
}

/** The decision counts, so that a block never lands on a rule that accepts. */
function kindOf(bean: object): string {
  const decision = settingsOf(bean).has('decision') && readTarget(findTarget(bean, 'decision'));
  return (typeof decision === 'string' ? `${decision} ` : '') + classNameOf(bean);
}
