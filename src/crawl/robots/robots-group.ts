import type { Uri } from '../../uri/index.js';
import { PathPatterns } from './path-patterns.js';

/** What robots.txt says to one user agent, or to several that are listed together. */
export class RobotsGroup {
  /** In seconds, rounded to single precision; negative if there is none. */
  crawlDelay = -1;
  /** Until a group has a directive, further user agents join it. */
  isEmpty = true;
  #allowed: PathPatterns | undefined = undefined;
  #disallowed: PathPatterns | undefined = undefined;

  allowsUri(uri: Uri): boolean {
    return this.allows(uri.decodedPathQuery);
  }

  /** The longer match decides, and Allow wins a tie. */
  allows(path: string): boolean {
    const against = this.#disallowed?.longestMatch(path) ?? 0;
    return against === 0 || against <= (this.#allowed?.longestMatch(path) ?? 0);
  }

  allow(pattern: string): void {
    this.isEmpty = false;
    (this.#allowed ??= new PathPatterns()).add(pattern);
  }

  disallow(pattern: string): void {
    this.isEmpty = false;
    if (pattern !== '') (this.#disallowed ??= new PathPatterns()).add(pattern);
  }

  delay(seconds: number): void {
    this.isEmpty = false;
    this.crawlDelay = Math.fround(seconds);
  }
}
