import type { Disposition } from '../../crawl/index.js';
import type { DiskStore } from '../../store/index.js';
import { writeAll } from './spill.js';

/** Holds a `Takeover` in the store that an import leaves for the next launch. */
export const AWAITING_KEY = 'awaiting';
/** Holds the stage and the number of the next chunk, until the whole plan has been carried out. */
export const CURSOR_KEY = 'takeover';
export const STAGES = ['seedLines', 'done', 'pending', 'links'] as const;
export type Stage = (typeof STAGES)[number];

export const chunkKey = (stage: Stage, number: number): string => `${CURSOR_KEY}\t${stage}\t${number}`;

export interface Takeover {
  /** The folder of the earlier crawl's logs. */
  from: string;
  done: number;
}

export interface PlannedUri {
  href: string;
  hopPath: string;
  via: string;
  seed?: 'listed' | 'unlisted';
  sourceTag?: string;
  disposition?: Disposition;
  /** It was in a queue of the earlier crawl, even if that had seen it in some form. */
  wasQueued?: boolean;
  /** The step is taken only if it is in scope. */
  needsScope?: boolean;
  /** It holds a login form, so it goes before the pages that need the cookies. */
  hasForm?: boolean;
  /** Whether a sitemap index names it or, with `links`, those. Absent if the logs do not tell. */
  isFromIndex?: boolean;
  /** Each as `URI HOP CONTEXT`. */
  links?: string[];
}

const CHUNK_CHARS = 128 * 1024;

/** Writes the steps that bring a new launch to where an earlier crawl stopped. They lie in that launch's store. */
export class TakeoverPlan {
  readonly #chunks = new Map(STAGES.map((stage) => [stage, { number: 0, text: '' }]));
  #unwrittenChars = 0;

  constructor(private readonly store: DiskStore) {}

  add(stage: Stage, step: PlannedUri | string): void {
    const chunk = this.#chunks.get(stage)!;
    chunk.text += `${chunk.text && ','}${JSON.stringify(step)}`;
    if (chunk.text.length >= CHUNK_CHARS) this.#endChunk(stage);
  }

  async breathe(): Promise<void> {
    if (this.#unwrittenChars < 32 * CHUNK_CHARS) return;
    this.#unwrittenChars = 0;
    await writeAll(this.store);
  }

  async finish(takeover: Takeover): Promise<void> {
    for (const stage of STAGES) this.#endChunk(stage);
    this.store.put(CURSOR_KEY, '[0,0]');
    this.store.put(AWAITING_KEY, JSON.stringify(takeover));
    await writeAll(this.store);
  }

  #endChunk(stage: Stage): void {
    const chunk = this.#chunks.get(stage)!;
    this.store.put(chunkKey(stage, chunk.number++), `[${chunk.text}]`);
    this.#unwrittenChars += chunk.text.length;
    chunk.text = '';
  }
}
