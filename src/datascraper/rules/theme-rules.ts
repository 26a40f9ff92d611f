// What a theme is, whether beans or rule files declared it.
import type { Page } from '../tree/page.js';
import type { Selector } from './selector.js';

export interface FilledBucket {
  name: string;
  /** The base of the page or frame that it came from. */
  uri: string;
  /** The bucket's whole element. */
  xml: string;
}

export interface FoundClue {
  url: string;
  theme: string;
  inThread: boolean;
}

/** What one step found. It is stored while its page waits for frames. */
export interface Finding {
  buckets?: FilledBucket[];
  clues?: FoundClue[];
  /** The test that the page failed. */
  misfit?: string;
}

/** One piece of work on a page, or on a frame of it. */
export interface RuleStep {
  /** The way to its document: a frame of the page, a frame of that frame, and so on. */
  readonly frames: readonly Selector[];
  /** It decides whether the schema fits. */
  readonly isTest?: boolean;
  /** The buckets that stay empty if the frame cannot be had. */
  readonly bucketNames?: readonly string[];
  run(page: Page): Finding;
}

/** The rules for one layout of a page. */
export interface Schema {
  readonly middle: string;
  readonly steps: readonly RuleStep[];
}

export interface ThemeRules {
  readonly name: string;
  /** The first that fits is used. */
  readonly schemas: readonly Schema[];
  /** The themes that its clues lead to, with the places that say so. */
  readonly targets: readonly { theme: string; file: string; line: number }[];
}

export const testStep = (test: Selector, frames: readonly Selector[]): RuleStep => ({
  frames,
  isTest: true,
  run: ({ root }) => (test.holds(root) ? {} : { misfit: test.source }),
});
