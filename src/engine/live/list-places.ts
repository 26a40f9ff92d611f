// A path such as `scope.rules[5]` counts beans, and an edit of the config may move them.
import { classNameOf, findTarget, readTarget, settingsOf, ValueError, type Container } from '../../container/index.js';
import type { Change } from './change.js';

const INDEX = /\[(\d+)\]/g;

/** For each index in the change's path, what kind of bean stands there. Undefined if it has none. */
export function kindsAlong(change: Change, container: Container): string[] | undefined {
  const path = beanPathOf(change);
  const kinds = [...path.matchAll(INDEX)].map(({ 0: text, index }) => {
    try {
      return kindOf(container.read(path.slice(0, index + text.length)), container);
    } catch {
      // Applying the change names the fault.
      return '';
    }
  });
  return kinds.length > 0 ? kinds : undefined;
}

/** The change with its path led to beans of these kinds. It throws if one is gone, or cannot be told from another. */
export function followMoves(change: Change, kinds: readonly string[], container: Container): Change {
  const parts = beanPathOf(change).split(INDEX);
  let path = parts[0]!;
  for (const [step, kind] of kinds.entries()) {
    const list = kind === '' ? undefined : container.read(path);
    let index = parts[2 * step + 1]!;
    if (Array.isArray(list) && kindOf(list[Number(index)], container) !== kind) {
      const places = [...list.keys()].filter((place) => kindOf(list[place], container) === kind);
      if (places.length !== 1) throw new ValueError(`${path}[${index}] is no longer the ${kind}`);
      index = String(places[0]);
    }
    path += `[${index}]${parts[2 * step + 2]!}`;
  }
  if (change.operation === 'overlay') return { ...change, value: [path, change.value[1]] };
  return change.operation === 'removeOverlay' ? { ...change, value: path } : { ...change, path };
}

function beanPathOf({ path, operation, value }: Change): string {
  if (operation === 'associate' || operation === 'dissociate') return '';
  return operation === 'overlay' ? value[0] : operation === 'removeOverlay' ? value : path;
}

/** Empty for a plain value. The decision counts, so that a block never lands on a rule that accepts. */
function kindOf(item: unknown, container: Container): string {
  if (!container.beans.includes(item as object)) return '';
  const bean = item as object;
  const decision = settingsOf(bean).has('decision') && readTarget(findTarget(bean, 'decision'));
  return classNameOf(bean) + (typeof decision === 'string' ? ` with the decision ${decision}` : '');
}
