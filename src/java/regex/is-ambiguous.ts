import type { CharSet } from './char-set.js';
import { withSetsJoined, type Node, type Repeat } from './syntax-tree.js';

/** A higher count is taken as no limit. */
const MOST_UNROLLED = 64;
const MOST_STATES = 5000;
/** Takes some milliseconds. */
const MOST_COMPARISONS = 1e6;
const EDGES_OF_TEXT = ['textStart', 'textEnd', 'lastLineEnd', 'lastUnixLineEnd'];

interface Move {
  readonly set: CharSet;
  readonly to: State;
}

/** A place in the loop. */
interface State {
  readonly id: number;
  /** The places that it leads to without reading. */
  readonly ways: State[];
  readonly move?: Move;
  /** What the next character must be among. */
  readonly only?: CharSet;
}

/**
 * Whether some text leads round the loop in two ways, so that each repetition of that text doubles the work of a
 * failing match. It is so for `(\w+/?)+` and not for `(/\w+)+`. In doubt, the answer is yes.
 */
export function isAmbiguous(loop: Repeat): boolean {
  const start = automatonOf(loop.body);
  const moves = new Map<State, Move[] | undefined>();
  const movesOf = (state: State) => moves.get(state) ?? moves.set(state, movesFrom(state)).get(state);
  // Two readers of one text, who start together. It is ambiguous if they can part and meet again.
  const pairs = new Map<string, [State, State]>([['', [start, start]]]);
  let comparisons = 0;
  for (const [one, other] of pairs.values()) {
    const [ones, others] = [movesOf(one), movesOf(other)];
    if (!ones || !others || (comparisons += ones.length * others.length) > MOST_COMPARISONS) return true;
    for (const a of ones) {
      for (const b of others) {
        if (!a.set.overlaps(b.set)) continue;
        if (a.to === b.to && a !== b) return true;
        pairs.set(`${a.to.id} ${b.to.id}`, [a.to, b.to]);
      }
    }
  }
  return false;
}

/** Undefined if there are two ways to some place even without reading. */
function movesFrom(start: State): Move[] | undefined {
  const moves: Move[] = [];
  const passed = new Set<State>();
  const pending: [State, CharSet | undefined][] = [[start, undefined]];
  for (const [state, allowed] of pending) {
    const { move, only, ways } = state;
    if (move) moves.push({ set: allowed?.intersection(move.set) ?? move.set, to: move.to });
    else if (passed.has(state)) return undefined;
    passed.add(state);
    const narrowed = only && allowed ? only.intersection(allowed) : (only ?? allowed);
    for (const way of ways) pending.push([way, narrowed]);
  }
  return moves;
}

/** The start of the body, repeated without end. Look-arounds count as always true. */
function automatonOf(body: Node): State {
  let states = 0;
  const state = (parts: Partial<State>): State => ({ id: states++, ways: [], ...parts });

  function build(given: Node, next: State): State {
    const node = withSetsJoined(given);
    switch (node.kind) {
      case 'set':
        return state({ move: { set: node.set, to: next } });
      case 'sequence':
        return node.items.reduceRight((after, item) => build(item, after), next);
      case 'choice':
        return state({ ways: node.items.map((item) => build(item, next)) });
      case 'capture':
        return build(node.body, next);
      case 'atomic':
        return build(node.body, afterAtomic(node.body, next));
      case 'repeat':
        return repeat(node, next);
      case 'anchor':
        return EDGES_OF_TEXT.includes(node.anchor) ? state({}) : next;
      default:
        return next;
    }
  }

  /** `\w++` leaves no word character to what follows. */
  function afterAtomic(node: Node, next: State): State {
    if (node.kind !== 'repeat' || node.lazy || node.max !== Infinity || node.body.kind !== 'set') return next;
    return state({ ways: [next], only: node.body.set.complement() });
  }

  function repeat({ min, max, body }: Repeat, next: State): State {
    if (max > MOST_UNROLLED || states > MOST_STATES) {
      const again = state({ ways: [next] });
      const round = build(body, again);
      again.ways.push(round);
      return min === 0 ? again : round;
    }
    let entry = next;
    for (let count = max; count > 0; count--) {
      const round = build(body, entry);
      entry = count > min ? state({ ways: [round, next] }) : round;
    }
    return entry;
  }

  const start = state({});
  start.ways.push(build(body, start));
  return start;
}
