import { CharSet } from './char-set.js';
import { OffsetSet } from './offset-set.js';
import { hasPlainRounds, rememberingLoops } from './remembering-loops.js';
import { type CaseFolding, lengthRange, type Node, type Repeat } from './syntax-tree.js';
import { anchorSource } from './translate.js';

type Action =
  | 'set'
  | 'fork'
  | 'anchor'
  | 'previousMatchEnd'
  | 'reference'
  | 'atomic'
  | 'lookAhead'
  | 'lookBehind'
  | 'open'
  | 'close'
  | 'setLoop'
  | 'plainLoop'
  | 'enterLoop'
  | 'loop'
  | 'endOfBehind'
  | 'endOfPattern'
  | 'end';

const NO_CHARACTERS = CharSet.of([]);

/** One step of a pattern, as the Backtracker runs it. All have one shape, which V8 reads fastest. */
export class Step {
  next: Step = this;
  /** A body, or a fork's first way. For a step that enters or ends something: that loop, group or look-behind. */
  inner: Step = this;
  /** The step that enters this loop. On the trail, it stands for a round that a lazy loop has put off. */
  entry: Step = this;
  set = NO_CHARACTERS;
  /** Rounds of a loop, or characters of a look-behind. */
  min = 0;
  max = 0;
  lazy = false;
  negated = false;
  group = 0;
  folding: CaseFolding = 'none';
  anchor: RegExp | undefined = undefined;
  /** Where another round of this loop has failed during this search. */
  failures: OffsetSet | undefined = undefined;
  /** During a match: where the group or the loop's round began, or where the look-behind must end. */
  offset = 0;
  /** During a match: the rounds that the loop has begun. */
  rounds = 0;

  constructor(
    readonly id: number,
    readonly action: Action,
  ) {}
}

/** The steps by their ids, and the one to start with. */
export function stepsOf(root: Node): { steps: Step[]; first: Step } {
  const steps: Step[] = [];
  const remembering = new Set(rememberingLoops(root));

  function step(action: Action, parts: Partial<Step> = {}): Step {
    const made = Object.assign(new Step(steps.length, action), parts);
    steps.push(made);
    return made;
  }

  const end = step('end');
  const part = (node: Node) => compile(node, end);

  function compile(node: Node, next: Step): Step {
    switch (node.kind) {
      case 'set':
        return step('set', { set: node.set, next });
      case 'sequence':
        return node.items.reduceRight((after, item) => compile(item, after), next);
      case 'choice':
        return node.items
          .map((item) => compile(item, next))
          .reduceRight((others, inner) => step('fork', { inner, next: others }));
      case 'atomic':
        return step('atomic', { inner: part(node.body), next });
      case 'look': {
        const { negated, body } = node;
        if (!node.behind) return step('lookAhead', { negated, inner: part(body), next });
        const [min, max] = lengthRange(body);
        const look = step('lookBehind', { negated, min, max, next });
        look.inner = compile(body, step('endOfBehind', { inner: look, next: end }));
        return look;
      }
      case 'anchor': {
        if (node.anchor === 'previousMatchEnd') return step('previousMatchEnd', { next });
        const source = anchorSource(node.anchor, { wide: true, endsInBreak: true });
        return step('anchor', { anchor: new RegExp(source, 'uy'), next });
      }
      case 'capture': {
        const open = step('open');
        open.next = compile(node.body, step('close', { group: node.group, inner: open, next }));
        return open;
      }
      case 'reference':
        return step('reference', { group: node.group, folding: node.folding, next });
      case 'repeat':
        return repeat(node, next);
    }
  }

  function repeat(node: Repeat, next: Step): Step {
    const { min, max, lazy, body } = node;
    if (body.kind === 'set') return step('setLoop', { min, max, lazy, set: body.set, next });
    if (hasPlainRounds(node)) return step('plainLoop', { min, max, lazy, inner: part(body), next });
    const loop = step('loop', { min, max, lazy, failures: remembering.has(node) ? new OffsetSet() : undefined, next });
    loop.entry = step('enterLoop', { inner: loop });
    loop.inner = compile(body, loop);
    return loop.entry;
  }

  return { first: compile(root, step('endOfPattern', { next: end })), steps };
}
