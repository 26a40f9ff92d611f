import { hashUrl } from './hash-url.js';

/** A URL can be a node in several roles. `AnyLink` is a page that accounts for all its links. */
export const Role = { Lone: 0, Rerouted: 1, Page: 2, AnyLink: 3 } as const;
export type Role = (typeof Role)[keyof typeof Role];

const ROLES = 4;
const SLOTS_PER_NODE = 1.25;

/**
 * Which difference follows from which, in 20 bytes each. A root carries the number of its finding.
 * Nodes go by a hash of their URL: a collision could misfile a difference, but never hide one.
 */
export class CauseForest {
  readonly #keys: Float64Array;
  /** One more than the parent's slot, 0 while it is open, or the complement of a root's finding. */
  readonly #links: Int32Array;
  readonly #weights: Uint32Array;

  constructor(nodes: number) {
    const slots = Math.ceil(nodes * SLOTS_PER_NODE) + 1;
    this.#keys = new Float64Array(slots);
    this.#links = new Int32Array(slots);
    this.#weights = new Uint32Array(slots);
  }

  add(role: Role, url: string): number {
    const key = keyOf(role, url);
    const node = this.#slotOf(key);
    this.#keys[node] = key;
    return node;
  }

  find(role: Role, url: string | null): number | undefined {
    if (!url) return undefined;
    const node = this.#slotOf(keyOf(role, url));
    return this.#keys[node] === 0 ? undefined : node;
  }

  /** Hangs an open node under the first candidate that closes no circle. Returns whether it has a place now. */
  attach(node: number, candidates: (number | undefined)[]): boolean {
    if (this.#links[node] !== 0) return true;
    const parent = candidates.find((candidate) => candidate !== undefined && this.#rootOf(candidate) !== node);
    if (parent !== undefined) this.#links[node] = parent + 1;
    return parent !== undefined;
  }

  makeRoot(node: number, finding: number): void {
    if (this.#links[node] === 0) this.#links[node] = ~finding;
  }

  isRoot(node: number): boolean {
    return this.#links[node]! <= 0;
  }

  findingOf(node: number): number {
    return ~this.#links[this.#rootOf(node)]!;
  }

  /** Counts the lone and rerouted URLs under each root. */
  weigh(): void {
    this.#keys.forEach((key, node) => {
      if (key !== 0 && (key - 1) % ROLES <= Role.Rerouted) this.#weights[this.#rootOf(node)]!++;
    });
  }

  weightOf(root: number): number {
    return this.#weights[root]!;
  }

  #rootOf(node: number): number {
    let root = node;
    while (this.#links[root]! > 0) root = this.#links[root]! - 1;
    for (let at = node, next; at !== root; at = next) {
      next = this.#links[at]! - 1;
      this.#links[at] = root + 1;
    }
    return root;
  }

  #slotOf(key: number): number {
    const keys = this.#keys;
    let slot = Math.floor(key / ROLES) % keys.length;
    while (keys[slot] !== 0 && keys[slot] !== key) slot = (slot + 1) % keys.length;
    return slot;
  }
}

const keyOf = (role: Role, url: string): number => hashUrl(url) * ROLES + role + 1;
