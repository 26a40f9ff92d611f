import { fold } from './case-folding.js';
import { lengthRange, type Node, type SyntaxTree } from './syntax-tree.js';
import { anchorSource } from './translate.js';

/** Tries the rest of the pattern from an offset. */
type Rest = (at: number) => boolean;
type Kind<K> = Extract<Node, { kind: K }>;

export interface Found {
  readonly index: number;
  readonly groups: (string | undefined)[];
}

/** Matches by Java's rules, for the rare patterns on which a native RegExp would give another answer. */
export class Backtracker {
  private text = '';
  private groups: (string | undefined)[] = [];
  private previousEnd = 0;
  private end = 0;
  private mustReachEnd = false;
  private readonly run: Rest;

  constructor(private readonly tree: SyntaxTree) {
    this.run = this.compile(tree.root, (at) => {
      this.end = at;
      return !this.mustReachEnd || at === this.text.length;
    });
  }

  search(text: string, extent: 'whole' | 'start' | 'anywhere', from = 0, previousEnd = 0): Found | undefined {
    this.text = text;
    this.previousEnd = previousEnd;
    this.mustReachEnd = extent === 'whole';
    this.groups = new Array<undefined>(this.tree.groupCount + 1).fill(undefined);
    for (let index = from; index <= (extent === 'anywhere' ? text.length : 0); index += this.widthAt(index)) {
      if (!this.run(index)) continue;
      this.groups[0] = text.slice(index, this.end);
      return { index, groups: this.groups };
    }
    return undefined;
  }

  private widthAt(at: number): number {
    return (this.text.codePointAt(at) ?? 0) > 0xffff ? 2 : 1;
  }

  private compile(node: Node, rest: Rest): Rest {
    switch (node.kind) {
      case 'set':
        return (at) => node.set.has(this.text.codePointAt(at) ?? -1) && rest(at + this.widthAt(at));
      case 'sequence':
        return node.items.reduceRight((after, item) => this.compile(item, after), rest);
      case 'choice': {
        const options = node.items.map((item) => this.compile(item, rest));
        return (at) => options.some((option) => option(at));
      }
      case 'atomic': {
        const endOf = this.firstEnd(node.body);
        return (at) => (at = endOf(at)) >= 0 && rest(at);
      }
      case 'look': {
        const holds = node.behind ? this.behind(node.body) : this.compile(node.body, () => true);
        return (at) => holds(at) !== node.negated && rest(at);
      }
      case 'anchor':
        return this.anchor(node, rest);
      case 'capture':
        return this.capture(node, rest);
      case 'reference':
        return this.reference(node, rest);
      case 'repeat':
        return ['set', 'atomic', 'reference', 'look'].includes(node.body.kind)
          ? this.simpleLoop(node, rest)
          : this.loop(node, rest);
    }
  }

  /** Where the first way of matching a node ends, or -1. */
  private firstEnd(node: Node): (at: number) => number {
    let end = 0;
    const body = this.compile(node, (at) => (end = at) >= 0);
    return (at) => (body(at) ? end : -1);
  }

  private behind(node: Node): Rest {
    const [least, most] = lengthRange(node);
    let goal = 0;
    const body = this.compile(node, (at) => at === goal);
    return (at) => {
      goal = at;
      for (let start = at - least; start >= Math.max(0, at - 2 * most); start--) {
        if (this.widthAt(start - 1) === 1 && body(start)) return true;
      }
      return false;
    };
  }

  private anchor({ anchor }: Kind<'anchor'>, rest: Rest): Rest {
    if (anchor === 'previousMatchEnd') return (at) => at === this.previousEnd && rest(at);
    const native = new RegExp(anchorSource(anchor, { wide: true, endsInBreak: true }), 'uy');
    return (at) => {
      native.lastIndex = at;
      return native.test(this.text) && rest(at);
    };
  }

  private capture({ group, body }: Kind<'capture'>, rest: Rest): Rest {
    let start = 0;
    const inside = this.compile(body, (at) => {
      const earlier = this.groups[group];
      this.groups[group] = this.text.slice(start, at);
      if (rest(at)) return true;
      this.groups[group] = earlier;
      return false;
    });
    return (at) => {
      const earlierStart = start;
      start = at;
      const matched = inside(at);
      start = earlierStart;
      return matched;
    };
  }

  private reference({ group, folding }: Kind<'reference'>, rest: Rest): Rest {
    return (at) => {
      const wanted = this.groups[group];
      if (wanted === undefined || at + wanted.length > this.text.length) return false;
      for (let i = 0; i < wanted.length; i += this.widthAt(at + i)) {
        if (fold(wanted.codePointAt(i)!, folding) !== fold(this.text.codePointAt(at + i)!, folding)) return false;
      }
      return rest(at + wanted.length);
    };
  }

  /** A body that can match in one way only needs no stack. */
  private simpleLoop({ min, max, lazy, body }: Kind<'repeat'>, rest: Rest): Rest {
    const endOf = this.firstEnd(body);
    return (at) => {
      for (let count = 0, start = -1; count < min && at !== start; count++) {
        if ((at = endOf((start = at))) < 0) return false;
      }
      const stops = [at];
      for (let count = min; ; count++) {
        if (lazy && rest(at)) return true;
        const end = count < max ? endOf(at) : -1;
        if (end === at && lazy && max === 1) return rest(at);
        if (end <= at) return !lazy && stops.findLastIndex((stop) => rest(stop)) >= 0;
        stops.push((at = end));
      }
    };
  }

  private loop({ min, max, lazy, body }: Kind<'repeat'>, rest: Rest): Rest {
    let rounds = 0;
    let roundStart = -1;
    const round = (at: number, done: number): boolean => {
      const [earlierRounds, earlierStart] = [rounds, roundStart];
      [rounds, roundStart] = [done + 1, at];
      const matched = inside(at);
      [rounds, roundStart] = [earlierRounds, earlierStart];
      return matched;
    };
    const proceed = (at: number, done: number): boolean => {
      if (done < min) return round(at, done);
      if (done >= max) return rest(at);
      return lazy ? rest(at) || round(at, done) : round(at, done) || rest(at);
    };
    const inside = this.compile(body, (at) => (at === roundStart ? rest(at) : proceed(at, rounds)));
    return (at) => proceed(at, 0);
  }
}
