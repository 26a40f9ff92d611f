import { detached } from './detached.js';

/** An entry is charged its characters plus this much for the objects around them. */
const OVERHEAD = 120;
const CHARACTERS_PER_GENERATION = 4_000_000;

/** The links seen in one context, such as a folder, during this generation and the one before. */
export interface LinkTable<T> {
  readonly young: Map<string, T>;
  readonly old: Map<string, T> | undefined;
  /** For the owner to count in. It carries over to the next generation. */
  uses: number;
}

/**
 * Remembers what a link's text meant in a context. When the young generation is full, the old one is dropped whole, so
 * a hit costs one lookup and no bookkeeping.
 */
export class LinkCache<T extends { readonly href: string }> {
  /** The part of the usual room that it may use. */
  share = 1;
  private young = new Map<string, LinkTable<T>>();
  private old = new Map<string, LinkTable<T>>();
  private charged = 0;

  /** Starts a new generation if this one is full. If so, tables handed out earlier must be asked for again. */
  rotateIfFull(): boolean {
    if (this.charged < CHARACTERS_PER_GENERATION * this.share) return false;
    this.old = this.young;
    for (const [context, { young, uses }] of this.old) this.old.set(context, { young, old: undefined, uses });
    this.young = new Map();
    this.charged = 0;
    return true;
  }

  table(context: string): LinkTable<T> {
    let table = this.young.get(context);
    if (!table) {
      const earlier = this.old.get(context);
      table = { young: new Map(), old: earlier?.young, uses: earlier?.uses ?? 0 };
      this.young.set(context, table);
      this.charged += OVERHEAD + context.length;
    }
    return table;
  }

  get(table: LinkTable<T>, text: string): T | undefined {
    const recent = table.young.get(text);
    if (recent) return recent;
    const earlier = table.old?.get(text);
    if (earlier) this.set(table, text, earlier);
    return earlier;
  }

  set(table: LinkTable<T>, text: string, value: T): void {
    table.young.set(text === value.href ? value.href : detached(text), value);
    this.charged += OVERHEAD + text.length + value.href.length;
  }
}
