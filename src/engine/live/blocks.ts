import { listOf, pattern, setting } from '../../container/index.js';
import type { CrawlUri } from '../../crawl/index.js';
import { candidatesAmong } from '../../java/index.js';

/** What an operator has blocked in a running crawl. It stands apart from the scope, whose shape differs from job to job. */
export class Blocks {
  readonly patterns = setting(listOf(pattern), [], 'A link that matches one of these as a whole is not queued.');

  get sources(): string[] {
    return this.patterns.value.map(({ source }) => source);
  }

  /** The first pattern that blocks the URI. */
  on(uri: CrawlUri): string | undefined {
    const patterns = this.patterns.value;
    if (patterns.length === 0 || uri.isPrerequisite) return undefined;
    const { href } = uri.uri;
    return candidatesAmong(patterns, href).find((each) => each.matches(href))?.source;
  }
}
